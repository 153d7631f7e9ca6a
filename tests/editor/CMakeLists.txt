floof_tests(editor floof_editor)
