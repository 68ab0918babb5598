import { EllipsisVertical } from "lucide-preact";
import type { JSX } from "preact";

import type { NamedText } from "../engine/protocol";
import { PlayView } from "../play/PlayView";
import { Button } from "../ui/Button";
import { Menu, openMenu } from "../ui/Menu";
import { Brand, themeItems } from "./Header";
import { Notices } from "./Notices";

/** The whole page, for a link that is only to be played. It neither reads nor changes the saved designs. */
export function Player({ design }: { design: NamedText }): JSX.Element {
  return (
    <>
      <header class="header alone">
        <Brand />
        <div class="tools">
          <a class="button plain" href="./">
            Make your own game
          </a>
          <Button
            label="More"
            icon={EllipsisVertical}
            look="icon"
            aria-haspopup="menu"
            onClick={(event) => openMenu(event, "More", themeItems())}
          />
        </div>
      </header>
      <main>
        <PlayView design={design} />
        <Menu />
        <Notices />
      </main>
    </>
  );
}
