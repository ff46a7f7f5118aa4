/** The package's module. Bundlers recognise this form, and copy the file. */
export function packagedModule(): URL {
  return new URL("./rokade.wasm", import.meta.url);
}
