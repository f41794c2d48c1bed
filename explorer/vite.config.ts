import { defineConfig } from "vite";

const SERVER = { target: "http://127.0.0.1:8000" };

export default defineConfig({
  build: {
    outDir: "../graphql_api/paragone_graphql/static",
    emptyOutDir: true,
    license: { fileName: "assets/licenses.md" },
    reportCompressedSize: false,
    // The IDE's editor chunk is about this large, and only the IDE page loads it.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: ["index.html", "ide.html"],
      // Ignore "use client" directives in React libraries: there are no server components.
      onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning),
    },
  },
  worker: { format: "es" },
  server: {
    proxy: Object.fromEntries(
      ["/graphql", "/images", "/iiif", "/figures", "/dossier", "/evidence.csv"].map((path) => [
        path,
        SERVER,
      ]),
    ),
  },
});
