import "uplot/dist/uPlot.min.css";
import "./base.css";
import "./forms.css";
import "./parts.css";
import "./frame.css";
import "./pages.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { resumeSession } from "./session.ts";

render(<App />, document.body);
void resumeSession();
