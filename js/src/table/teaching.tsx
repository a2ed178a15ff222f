// Teach me: the note for which play waits, the advice on each move, and the ways in and out.

import { useEffect, useRef } from "preact/hooks";
import type { Note } from "../protocol/table";
import { Button } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import type { GameState } from "./play";
import { useMatchReplies } from "./replies";

type Props = { game: GameState };

/** It starts Teach me, where that is allowed, or leaves it. */
export function TeachButton({ game: { frame, send }, primary }: Props & { primary?: boolean }) {
  const { teaching, room, can, disabled } = frame;
  if (room || !can.host || disabled.includes("hints")) return null;
  const leave = teaching?.back ? t("Back to my game") : t("Play a real game");
  return (
    <Button primary={primary} onClick={() => send({ type: teaching ? "return" : "teach" })}>
      {teaching ? leave : t("Teach me")}
    </Button>
  );
}

export function Teaching({ game }: Props) {
  const { teaching, revision, can } = game.frame;
  if (teaching?.note) return <NoteCard key={revision} game={game} note={teaching.note} />;
  return teaching && can.hint ? <Advice game={game} barred={teaching.barred} /> : null;
}

function NoteCard({ game, note: { title, words, rules, aside } }: Props & { note: Note }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const root = button.current?.closest(".tw-root");
    if (root?.matches(":focus-within") || document.activeElement === document.body)
      button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="tw-tutor" role="dialog" aria-label={title}>
      <div class="tw-rules" tabIndex={0} role="document" aria-label={t("Rules")}>
        <p>
          <small>{title}</small> <strong>{words}</strong>
        </p>
        <div dangerouslySetInnerHTML={{ __html: rules }} />
        {aside !== "" && <p>{aside}</p>}
      </div>
      <div class="tw-toolbar">
        <Button ref={button} primary onClick={() => game.send({ type: "proceed" })}>
          {t("Got it")}
        </Button>
        <TeachButton game={game} />
      </div>
    </div>
  );
}

function Advice({ game: { frame, channel }, barred }: Props & { barred: string[] }) {
  const [advice, setAdvice] = useStateUntil("", [frame]);
  useEffect(() => channel.post({ type: "advise" }), [frame]);
  useMatchReplies(channel, frame, (reply) => reply.advice && setAdvice(reply.advice));
  return (
    <div class="tw-advice" tabIndex={0} role="status" aria-label={t("A good move")}>
      {barred.map((why) => (
        <p key={why}>{why}</p>
      ))}
      <p>
        <small>{t("A good move")}</small> {advice || "…"}
      </p>
    </div>
  );
}
