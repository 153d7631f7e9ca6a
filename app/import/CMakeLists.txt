find_package(meshoptimizer REQUIRED GLOBAL)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)

floof_module(import PUBLIC floof_avatar floof_material
                    PRIVATE PkgConfig::assimp PkgConfig::draco meshoptimizer::meshoptimizer)
