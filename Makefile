# The build that OpenBench runs; see docs/openbench.md. Elsewhere `cargo build --release` will do.
#
#     make [EXE=name] [EVALFILE=network] [FEATURES=tune]

EXE = rokade
EVALFILE =
FEATURES =

ifeq ($(OS),Windows_NT)
SUFFIX = .exe
endif

export ROKADE_NETWORK = $(EVALFILE)

# The short bench fails the build, with the cause, if the network cannot be used.
.PHONY: all
all:
	+cargo run --locked --release --target-dir target --features "$(FEATURES)" -- bench 1
	cp target/release/rokade$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"
