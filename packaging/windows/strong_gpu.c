/* A laptop's driver looks for these, and then gives the program its strong GPU. OBS has them too, and both Spout and
   Game Capture work only within one GPU. */
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) unsigned long AmdPowerXpressRequestHighPerformance = 1;
