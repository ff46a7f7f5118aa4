/** The package's module, for Vite's development server, which moves the script away from it. */
export function packagedModule(): URL {
  return new URL("rokade/rokade.wasm", import.meta.url);
}
