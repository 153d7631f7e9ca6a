add_test(NAME package.install
         COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py ${PROJECT_BINARY_DIR})
set_tests_properties(package.install PROPERTIES TIMEOUT 900 COST 100 ENVIRONMENT FLOOF_FACE_MODEL_URL=)
