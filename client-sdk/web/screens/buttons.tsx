// The page's own buttons, outside the windows.
import type { ComponentProps } from "preact";
import { t } from "../messages.ts";
import type { SavedPlayer } from "../saved-players.ts";
import { keepFocus } from "../ui/hud/menu.tsx";

type ButtonProps = Omit<ComponentProps<"button">, "onClick"> & { onPress(): void };

export function Button({ onPress, ...rest }: ButtonProps) {
  return <button {...rest} type="button" onMouseDown={keepFocus} onClick={() => onPress()} />;
}

export function PlayAs({ player, onPress }: { player: SavedPlayer; onPress(): void }) {
  return (
    <Button onPress={onPress}>
      {player.name ? t("scene.playAs", { name: player.name }) : t("scene.playAsEarlier")}
    </Button>
  );
}
