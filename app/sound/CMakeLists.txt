pkg_check_modules(alsa REQUIRED IMPORTED_TARGET alsa)

floof_module(sound PUBLIC floof_core PRIVATE PkgConfig::alsa)
