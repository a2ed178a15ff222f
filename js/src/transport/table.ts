// What a table's widget may be sent and may send. It is a lobby and a room too.

import type * as hosts from "../protocol/hosts";
import type * as lobby from "../protocol/lobby";
import type * as room from "../protocol/room";
import type * as session from "../protocol/session";
import type * as table from "../protocol/table";
import type { Channel } from "./channel";

export type GameFrame = (table.TableFrame & { room?: undefined }) | room.RoomTableFrame;
export type GalleryFrame = (lobby.GalleryFrame & { room?: undefined }) | room.RoomGalleryFrame;
export type AnyFrame = GameFrame | GalleryFrame | room.RoomFrame;

export type TableRequest =
  session.Request | table.Request | lobby.Request | room.Request | hosts.Request;
export type TableChannel = Channel<TableRequest>;
