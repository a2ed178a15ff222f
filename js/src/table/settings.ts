// What the menu sets. Python has the traits, the browser keeps the sound, and autoplay is the view's.

import { useState } from "preact/hooks";
import { recall, remember } from "../lobby/memory";
import { useTrait } from "../transport/hooks";
import type { Model } from "../transport/model";
import type { GameFrame } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import { play } from "./sound";

export type Settings = ReturnType<typeof useSettings>;

export function useSettings(model: Model, frame: GameFrame) {
  const [speed, setSpeed] = useTrait<string>(model, "speed");
  const [timed, setTimed] = useTrait<boolean>(model, "timed");
  const [odds, setOdds] = useTrait<boolean>(model, "odds");
  const [autoplay, setAutoplay] = useStateUntil(false, [frame.title]);
  const [sound, switchSound] = useState(() => recall().sound);
  const setSound = (isOn: boolean) => {
    switchSound(isOn);
    remember({ sound: isOn });
    if (isOn) play("dice");
  };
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
