import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./styles/ide.css";
import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { createRoot } from "react-dom/client";
import { getAuthHeaders, storeTokenFromUrl } from "./api/token";
import example from "./example.graphql?raw";

storeTokenFromUrl();
const transport = createTransport({
  url: "/graphql",
  headers: getAuthHeaders(),
  supportedMethods: ["POST"],
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <GraphiQL transport={transport} defaultQuery={example} brand={<a href="/">Paragone</a>} />,
);
