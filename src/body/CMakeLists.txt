gestura_layer(body
  SOURCES arm.cpp arm_sample.cpp avoidance.cpp fit_arms.cpp fit_physique.cpp hand_shape.cpp human_motion.cpp leg.cpp
          physique.cpp retarget.cpp avatar.cpp body.cpp bone.cpp clip.cpp model.cpp bind_pose.cpp reference_pose.cpp rig.cpp skeleton.cpp standard_body.cpp
          t_pose.cpp mapping/anatomy.cpp mapping/fingers.cpp mapping/joint_name.cpp mapping/joint_tree.cpp mapping/limbs.cpp
          mapping/map_humanoid.cpp mapping/trunk.cpp mapping/extremities.cpp mapping/ik_handles.cpp mapping/wrist.cpp
          node_pairs.cpp same_skeleton.cpp
          face.cpp face_bones.cpp face_expressions.cpp face_lexicon.cpp face_motion.cpp face_rig.cpp face_spellings.cpp
          face_take.cpp face_transfer.cpp mask.cpp mirrored_name.cpp motion_limits.cpp soundness.cpp
  USES gestura_core)
add_subdirectory(mannequin)
