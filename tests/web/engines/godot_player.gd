# Plays the clips of library.glb on model.glb, as docs/games.md shows. samples.json lists [clip, time] pairs, and
# poses.json gets the joints and morphs at each. As a plugin of the editor, it runs once both files are imported.
tool
extends EditorPlugin


func _process(_delta):
	var files = get_editor_interface().get_resource_filesystem()
	if files.is_scanning() or files.get_file_type("res://model.glb") == "" or Engine.get_idle_frames() < 5:
		return
	set_process(false)
	var file = File.new()
	file.open("res://samples.json", File.READ)
	var poses = play(parse_json(file.get_as_text()))
	file.open("res://poses.json", File.WRITE)
	file.store_string(to_json(poses))
	file.close()
	get_tree().quit()


func play(samples):
	var model = load("res://model.glb").instance()
	var lines = load("res://library.glb").instance()
	var player = lines.get_node("AnimationPlayer")
	lines.remove_child(player)
	if lines.has_node("placement"):
		var holder = Spatial.new()
		model.name = "placement"
		model.transform = lines.get_node("placement").transform
		holder.add_child(model)
		model = holder
	model.add_child(player)
	add_child(model)
	var poses = []
	for sample in samples:
		player.play(sample[0])
		player.seek(sample[1], true)
		var pose = {"joints": {}, "morphs": {}}
		read(model, pose)
		poses.append(pose)
	return poses


func read(node, pose):
	if node is Skeleton:
		for bone in node.get_bone_count():
			var place = node.global_transform.xform(node.get_bone_global_pose(bone).origin)
			pose.joints[node.get_bone_name(bone)] = [place.x, place.y, place.z]
	elif node is MeshInstance:
		for shape in node.mesh.get_blend_shape_count():
			if not pose.morphs.has(node.name):
				pose.morphs[node.name] = []
			pose.morphs[node.name].append(node.get("blend_shapes/" + node.mesh.get_blend_shape_name(shape)))
	elif node is Spatial and not pose.joints.has(node.name):
		var place = node.global_transform.origin
		pose.joints[node.name] = [place.x, place.y, place.z]
	for child in node.get_children():
		read(child, pose)
