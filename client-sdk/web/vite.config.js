import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  // Relative addresses let a proxy serve the game under any path.
  base: "./",
  build: { outDir: "../../dist/web", emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 1500 },
});
