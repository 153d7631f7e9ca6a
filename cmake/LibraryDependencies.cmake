# What the fur library links with. Its installed package finds them through this same file.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
