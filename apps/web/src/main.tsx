import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import "./frame/frame.css";
import { render } from "preact";
import { App } from "./frame/app.tsx";
import { startRouter } from "./router.ts";

startRouter();
render(<App />, document.getElementById("app") ?? document.body);
