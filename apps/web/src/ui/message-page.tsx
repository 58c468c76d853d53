import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

/** Fills a page or a panel that has nothing else to show with the reason, and with what to do. */
export function MessagePage({ icon: Icon, title, children }: Props) {
  return (
    <div class="message-page">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
