floof_tests(sound floof_sound)
