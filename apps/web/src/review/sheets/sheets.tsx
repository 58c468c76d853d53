/** Shows the sheet that the review's mode or one of its buttons has opened. */
import { Sheet } from "../../ui/sheet.tsx";
import { FileTree } from "../file-tree.tsx";
import { useReview } from "../review.ts";
import { ChecksSheet } from "./checks-sheet.tsx";
import { DeliverySheet } from "./delivery-sheet.tsx";
import { EditTextSheet } from "./edit-text-sheet.tsx";
import { OptionsSheet } from "./options-sheet.tsx";
import { PickerSheet } from "./picker-sheet.tsx";
import { VerdictSheet } from "./verdict-sheet.tsx";
import "./sheets.css";

export function Sheets() {
  const review = useReview();
  const { mode, content } = review.state;
  const sheet = review.sheet.value;
  const onClose = () => void (review.sheet.value = undefined);
  if (mode.type === "verdict") return <VerdictSheet mode={mode} />;
  if (mode.type === "picking") return <PickerSheet mode={mode} />;
  switch (sheet?.type) {
    case "checks":
      return <ChecksSheet onClose={onClose} />;
    case "delivery":
      return <DeliverySheet onClose={onClose} />;
    case "options":
      return <OptionsSheet onClose={onClose} />;
    case "edit-text":
      return <EditTextSheet {...sheet} onClose={onClose} />;
    case "files":
      return (
        <Sheet title={content.isDiff ? "Files" : "Outline"} class="files-sheet" onClose={onClose}>
          <FileTree onChosen={onClose} />
        </Sheet>
      );
    default:
      return null;
  }
}
