pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)

floof_tests(end_to_end floof_material floof_tracking floof_runtime PkgConfig::xcb)
add_dependencies(end_to_end_tests floof)
target_compile_definitions(end_to_end_tests PRIVATE FLOOF_PROGRAM="$<TARGET_FILE:floof>")

add_library(fake_cameras MODULE linux/fake_cameras.cpp)
floof_warnings(fake_cameras)
add_dependencies(end_to_end_tests fake_cameras)
target_compile_definitions(end_to_end_tests PRIVATE FLOOF_FAKE_CAMERAS="$<TARGET_FILE:fake_cameras>")

# For tests/windows.
add_library(fake_libv4l2 SHARED EXCLUDE_FROM_ALL linux/fake_cameras.cpp linux/fake_libv4l2.cpp)
set_target_properties(fake_libv4l2 PROPERTIES OUTPUT_NAME v4l2 SOVERSION 0)
floof_warnings(fake_libv4l2)

# Runs one of the checks that lie beside the checkout; without it, the test is listed as skipped.
function(shared_check name script)
    add_test(NAME shared.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND sh -c "test -f \"$0\" || exit 77; exec /usr/bin/python3 -B \"$0\" \"$@\""
                     ../shared/checks/${script} $<TARGET_FILE:floof> ${ARGN})
    set_tests_properties(shared.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 COST 100)
endfunction()

shared_check(fur_fast fur.py --renderer fast)
shared_check(fur_reference fur.py --renderer reference)
shared_check(imports imports.py)
shared_check(tracking tracking.py ../shared/data/faces)
shared_check(body body.py ../shared/data/bodies)
