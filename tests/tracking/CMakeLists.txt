floof_tests(tracking floof_tracking floof_tflite_schema PkgConfig::libzip)
if(WIN32)
    return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME tracking.GetFaceModel COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/get_face_model_test.py)
