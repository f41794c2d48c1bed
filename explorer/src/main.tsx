import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/newsreader/wght.css";
import "./styles/base.css";
import "./styles/components.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { invalidateQueries } from "./api/queries";
import { storeTokenFromUrl } from "./api/token";
import { restoreScrollOnReload } from "./scrollRestoration";

restoreScrollOnReload();
storeTokenFromUrl();
// The link may be pasted into a tab that is open already, which loads nothing.
addEventListener("hashchange", () => storeTokenFromUrl() && invalidateQueries());

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
