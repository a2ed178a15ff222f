interface Props {
  seat: number;
  colour: string;
  "aria-hidden"?: boolean;
}

/** A seat's number on its colour. */
export function Badge({ seat, colour, ...rest }: Props) {
  return <span class="tw-badge" style={{ background: colour }} data-number={seat + 1} {...rest} />;
}
