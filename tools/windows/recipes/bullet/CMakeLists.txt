# Bullet's joined units build several times as fast as its separate files.
cmake_minimum_required(VERSION 3.25)
project(bullet CXX)
include(../PkgConfig.cmake)

set(sources btLinearMathAll.cpp btBulletCollisionAll.cpp btBulletDynamicsAll.cpp
            BulletSoftBody/btSoftBody.cpp BulletSoftBody/poly34.cpp)
list(TRANSFORM sources PREPEND ${SOURCE}/src/)
add_library(bullet STATIC ${sources})
target_include_directories(bullet PRIVATE ${SOURCE}/src)

install(TARGETS bullet)
install(DIRECTORY ${SOURCE}/src/ DESTINATION include/bullet FILES_MATCHING PATTERN *.h)
install_pkg_config(bullet -lbullet "-I\${prefix}/include/bullet")
