// A link to a room, with its QR code.

import { useRef } from "preact/hooks";
import type { Link, Invitation as Links } from "../protocol/hosts";
import { Button, Select } from "../ui/controls";
import { useRedraw, useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";

/** The address that the host picked, or else the one that has brought them this page. */
let preferred = location.hostname;

const hostOf = ({ url }: Link) => new URL(url, location.href).hostname;

export function Invitation({ link: likeliest }: { link: Links }) {
  const links = [likeliest, ...likeliest.others];
  const link = links.find((each) => hostOf(each) === preferred) ?? likeliest;
  const [isCopied, setCopied] = useStateUntil(false, [link.url]);
  const address = useRef<HTMLAnchorElement>(null);
  const redraw = useRedraw();
  const copy = () => {
    getSelection()?.selectAllChildren(address.current as Node);
    setCopied(document.execCommand("copy")); // a page on plain HTTP has no `navigator.clipboard`
  };
  const prefer = (host: string) => {
    preferred = host;
    redraw();
  };
  const advice = t("If a device cannot open it, try another address");
  return (
    <div class="tw-invitation">
      <div
        class="tw-qr"
        role="img"
        aria-label={t("The link as a QR code")}
        dangerouslySetInnerHTML={{ __html: link.code }} // SVG that Python has drawn
      />
      <a ref={address} class="tw-address" href={link.url} target="_blank" rel="noreferrer">
        {link.url}
      </a>
      <span class="tw-note">{link.reach}</span>
      <Button onClick={copy}>{isCopied ? t("Copied") : t("Copy the link")}</Button>
      {links.length > 1 && (
        <label class="tw-others">
          <span class="tw-note">{advice}</span>
          <Select
            label={advice}
            choices={links.map((each) => [hostOf(each), hostOf(each)])}
            value={hostOf(link)}
            onChange={prefer}
          />
        </label>
      )}
    </div>
  );
}
