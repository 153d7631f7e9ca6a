find_package(meshoptimizer REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

floof_module(import PUBLIC floof_avatar floof_material PRIVATE PkgConfig::assimp meshoptimizer::meshoptimizer)
