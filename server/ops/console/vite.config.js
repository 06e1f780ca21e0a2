import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  base: "./",
  build: {
    outDir: "../../../dist/console",
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
});
