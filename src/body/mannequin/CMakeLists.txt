target_sources(gestura_body PRIVATE dressing.cpp face.cpp features.cpp figure.cpp hand.cpp hand_layout.cpp head.cpp limbs.cpp
                                    mannequin_skeleton.cpp solid.cpp torso.cpp)
