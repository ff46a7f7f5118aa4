# shellcheck shell=bash
# For the scripts that build for other platforms.

# Makes `cargo` one that has the standard libraries of these targets: conda-forge's if there is
# micromamba, and otherwise rustup's. The variable TOOLCHAIN names a folder for the first.
use_toolchain() {
    if ! command -v micromamba >/dev/null; then
        rustup target add "$@"
        return
    fi
    # conda-forge has WebAssembly's only from this release on.
    local rust=1.96.0 target missing=() action=install
    toolchain=${TOOLCHAIN:-$PWD/target/rust-$rust}
    for target in "$@"; do
        [ -d "$toolchain/lib/rustlib/$target" ] || missing+=("rust-std-$target=$rust")
    done
    [ -d "$toolchain/conda-meta" ] || action=create
    [ ${#missing[@]} = 0 ] ||
        micromamba $action --yes --quiet --prefix "$toolchain" --channel conda-forge "rust=$rust" "${missing[@]}"
    export PATH="$toolchain/bin:$PATH"
}

# After `use_toolchain`, makes sure of Binaryen's `wasm-opt`: conda-forge's if there is micromamba,
# and otherwise the slower one from npm.
use_binaryen() {
    if command -v micromamba >/dev/null; then
        [ -x "$toolchain/bin/wasm-opt" ] ||
            micromamba install --yes --quiet --prefix "$toolchain" --channel conda-forge binaryen=121
    else
        wasm-opt() { npx --yes --package binaryen@121 -- wasm-opt "$@"; }
    fi
}
