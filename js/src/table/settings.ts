// What the menu sets. Python has the traits, the browser keeps the sound, and autoplay is the view's.

import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../lobby/memory";
import { useTrait } from "../transport/hooks";
import type { Model } from "../transport/model";
import type { GameFrame } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import { play } from "./sound";

export type Settings = ReturnType<typeof useSettings>;

export function useSettings(model: Model, frame: GameFrame) {
  const [speed, switchSpeed] = useTrait<string>(model, "speed");
  const [timed, setTimed] = useTrait<boolean>(model, "timed");
  const [odds, setOdds] = useTrait<boolean>(model, "odds");
  const [autoplay, setAutoplay] = useStateUntil(false, [frame.title]);
  const [sound, switchSound] = useState(() => recall().sound);
  const setSound = (isOn: boolean) => {
    switchSound(isOn);
    remember({ sound: isOn });
    if (isOn) play("dice");
  };
  // A reload of a served page makes a new model. A notebook's kernel and a room keep their own.
  const isOwnSpeed = model.get("_served") && !frame.room;
  const setSpeed = (chosen: string) => {
    switchSpeed(chosen);
    if (isOwnSpeed) remember({ speed: chosen });
  };
  useEffect(() => {
    const kept = recall().speed;
    if (isOwnSpeed && model.get("speed") === "normal" && Object.hasOwn(frame.pacing.speeds, kept))
      switchSpeed(kept);
  }, []);
  const pace = frame.pacing.speeds[speed];
  return {
    speed,
    pace,
    timed,
    odds,
    autoplay,
    sound,
    setSpeed,
    setTimed,
    setOdds,
    setAutoplay,
    setSound,
  };
}
