import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import "./frame/frame.css";
import { render } from "preact";
import { daemon } from "./connection/index.ts";
import { App } from "./frame/app.tsx";
import { startRouter } from "./router.ts";

daemon.start();
startRouter();
render(<App />, document.getElementById("app") ?? document.body);
