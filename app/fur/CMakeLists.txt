pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
floof_module(fur PUBLIC floof_avatar floof_material PRIVATE PkgConfig::BULLET)
