floof_module(fur PUBLIC floof_avatar floof_material PRIVATE PkgConfig::BULLET)
