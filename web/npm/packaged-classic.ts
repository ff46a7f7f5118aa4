/** The package's module, for a classic Worker, which has no `import.meta`. */
export function packagedModule(): URL {
  return new URL("rokade.wasm", location.href);
}
