"""SmartBody's scripting calls, on a stick figure whose wrist can be placed by hand."""

import json
import math
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from samples import command, gltf_of

import gestura
from gestura.smartbody import SBScene, SBScript, SrVec

pytestmark = pytest.mark.filterwarnings("error::gestura.GesturaWarning")

HANG = math.radians(70)
BENDS = {"offer": 1.5, "jab": 2.0, "sulk": 0.8}  # Radians at the right elbow, at the stroke.
MARKS = "ready time: 0.5\nstrokeStart time: 0.6\nemphasis time: 1\nstroke time: 1.1\nrelax time: 1.2\n"
ARMS = ["l_shoulder", "r_shoulder", "r_elbow"]


def skeleton_text(name=str, unit=1):
    def joint(standard, offset, *children):
        place = " ".join(str(value * unit) for value in offset)
        return f"joint {name(standard)}\n{{ offset {place}\nchannel Quat\n{''.join(children)}}}\n"

    def chain(*links):
        return joint(*links[0], chain(*links[1:])) if links else ""

    arms, legs = [], []
    for side, x in (("l_", 1), ("r_", -1)):
        offsets = {"shoulder": (0.2 * x, 0.15, 0), "elbow": (0.3 * x, 0, 0), "wrist": (0.25 * x, 0, 0)}
        arms.append(chain(*((side + part, offset) for part, offset in offsets.items())))
        offsets = {"hip": (0.1 * x, -0.05, 0), "knee": (0, -0.45, 0), "ankle": (0, -0.43, 0), "toe": (0, -0.07, 0.15)}
        legs.append(chain(*((side + part, offset) for part, offset in offsets.items())))
    head = chain(("spine4", (0, 0.22, 0)), ("skullbase", (0, 0.1, 0)))
    trunk = joint("spine1", (0, 0.1, 0), joint("spine2", (0, 0.2, 0), head, *arms))
    return "skeleton\n" + joint("base", (0, 1, 0), trunk, *legs).replace("joint", "root", 1) + "end\n"


def motion_text(name, bend, trailer=MARKS, joint=str):
    """Two seconds, with the elbow most bent at one."""
    lines = ["SkMotion", f'name "{name}"', "channels 3", *(f"{joint(arm)} Quat" for arm in ARMS), "frames 61"]
    for frame in range(61):
        angle = 0.2 + (bend - 0.2) * math.sin(math.pi * frame / 60) ** 2
        lines.append(f"kt {frame / 30:.6f} fr 0 0 {-HANG:.6f} 0 0 {HANG:.6f} 0 {angle:.6f} 0")
    return "\n".join(lines) + "\n" + trailer


def wrist_at(bend, side="r"):
    """By forward kinematics."""
    out = 0.3 + 0.25 * math.cos(bend)
    x = 0.2 + out * math.cos(HANG)
    return pytest.approx([x if side == "l" else -x, 1.45 - out * math.sin(HANG), 0.25 * math.sin(bend)], abs=0.002)


def wrist_of(character, side="r", hips=1):
    """With the hips where the file has them, since the engine finds its own floor."""
    positions, bone = character.pose().positions, character.rig.bone
    return list(positions[bone("leftHand" if side == "l" else "rightHand")] - positions[bone("hips")] + (0, hips, 0))


def played(character):
    return [gesture["animation"] for gesture in character.plan()["gestures"] if gesture["status"] == "played"]


@pytest.fixture
def media(tmp_path):
    folder = tmp_path / "media/kit"
    (folder / "motions").mkdir(parents=True)
    (folder / "stick.sk").write_text(skeleton_text())
    for name, bend in (BENDS | {"idle": 0.2, "alert": 0.2}).items():
        (folder / f"motions/{name}.skm").write_text(motion_text(name, bend))
    return folder.parent


class Stage:
    """A scene with the kit loaded, and one character who stands in the posture of her map's one entry."""

    def __init__(self, media, skeleton="stick.sk"):
        self.scene = SBScene(media)
        self.bml, self.sim = self.scene.globals["bml"], self.scene.globals["sim"]
        self.scene.addAssetPath("motion", "kit")
        self.scene.loadAssets()
        self.ann = self.scene.createCharacter("ann", "")
        self.ann.setSkeleton(self.scene.createSkeleton(skeleton))
        self.map("main", SULK="sulk")
        self.ann.setStringAttribute("gestureMap", "main")

    def map(self, name, **animations):
        manager = self.scene.getGestureMapManager()
        gestures = manager.getGestureMap(name) or manager.createGestureMap(name)
        for lexeme, names in animations.items():
            for animation in names.split():
                hand = "LEFT_HAND" if animation.endswith("Lf") else "RIGHT_HAND"
                gestures.addGestureMapping(animation, lexeme, "", hand, "", "idle")
        return gestures

    def strike(self, attributes, element="gesture"):
        """Runs until the stroke of a new gesture, well clear of the last."""
        self.bml.execBML("ann", f'<{element} {attributes} stroke="3"/>')
        self.sim.setTime(self.sim.getTime() + 3)
        return self.ann.plan()["gestures"][-1]


@pytest.fixture
def stage(media):
    return Stage(media)


def run_module(folder, *arguments):
    words = [sys.executable, *map(str, arguments)]
    paths = {"PYTHONPATH": str(Path(gestura.__file__).parents[1])}
    return subprocess.run(words, cwd=folder, env=os.environ | paths, capture_output=True, text=True, timeout=300)


def test_a_mapped_gesture_strikes_on_time_in_the_pose_of_its_clip(stage, tmp_path):
    stage.map("main", GIVE="offer")
    stage.sim.step(0.5)
    block = stage.bml.execBML("ann", '<gesture id="g" type="GIVE" hand="RIGHT_HAND" stroke="1.5"/>')
    assert wrist_of(stage.ann) == wrist_at(0.2)
    stage.sim.step(1.5)
    assert wrist_of(stage.ann) == wrist_at(1.5)
    assert [told.time for told in stage.ann.feedback() if told.id == f"{block}:g:stroke"] == [2]
    assert f"{block}:end" not in [told.id for told in stage.ann.feedback()]

    animation = stage.ann.render()
    assert list(animation.pose(120).positions[stage.ann.rig.bone("rightHand")]) == wrist_at(1.5)
    stage.ann.save(tmp_path / "ann.glb")
    gltf = gltf_of((tmp_path / "ann.glb").read_bytes())
    assert "r_elbow" in {gltf["nodes"][track["target"]["node"]]["name"] for track in gltf["animations"][0]["channels"]}


def test_absent_things_are_none(stage):
    scene = stage.scene
    found = [scene.getMotion("x"), scene.getSkeleton("x"), scene.getCharacter("x"), scene.getPawn("x")]
    found += [scene.getJointMapManager().getJointMap("x"), scene.getGestureMapManager().getGestureMap("x")]
    found += [scene.getBlendManager().getBlend("x"), scene.getRetargetManager().getRetarget("a", "b")]
    found += [stage.ann.getAttribute("gestureMapAngry"), stage.ann.getSkeleton().getJointByName("x")]
    assert found == [None] * 10
    assert scene.getMotionNames() == ["alert", "idle", "jab", "offer", "sulk"]
    assert stage.ann.getSkeleton().getName() == "stick.sk"


def test_sync_points_are_read_set_and_played(stage):
    motion = stage.scene.getMotion("offer")
    names = ["Start", "Ready", "StrokeStart", "Stroke", "StrokeEnd", "Relax", "Stop"]
    assert [getattr(motion, "getTime" + name)() for name in names] == [0, 0.5, 0.6, 1, 1.1, 1.2, 2]
    motion.setSyncPoint("stroke", 2 / 3)
    motion.setTimeStrokeEnd(0.9)
    sync = stage.strike('name="offer"')["sync"]
    assert sync["strokeEnd"] - sync["stroke"] == pytest.approx(0.9 - 2 / 3, abs=0.002)
    assert wrist_of(stage.ann) == wrist_at(0.2 + 1.3 * 0.75)


def test_a_copy_is_sped_up_and_trimmed_apart_from_its_source(stage):
    source = stage.scene.getMotion("offer")
    fast = source.copy("fast")
    fast.speed(2)
    assert stage.scene.getMotion("fast") is None
    assert stage.scene.getAssetManager().addMotion(fast)
    assert (fast.getDuration(), fast.getTimeStroke(), source.getTimeStroke()) == (1, 0.5, 1)
    sync = stage.strike('name="fast"')["sync"]
    assert sync["stroke"] - sync["strokeStart"] == pytest.approx(0.2, abs=0.002)
    assert wrist_of(stage.ann) == wrist_at(1.5)

    source.trim(10, 5)
    assert (source.getNumFrames(), source.getDuration()) == (46, pytest.approx(1.5, abs=1e-5))
    stage.strike('name="offer"', "animation")
    assert wrist_of(stage.ann) == wrist_at(0.2 + 1.3 * 0.75)


@pytest.mark.parametrize(
    ("element", "attributes"),
    [("gesture", 'lexeme="GIVE"'), ("gesture", 'name="jabLf"'), ("animation", 'name="jabLf"')],
)
def test_a_mirrored_motion_moves_the_other_arm(stage, element, attributes):
    assert stage.scene.getMotion("jab").mirror("jabLf", "stick.sk").getTimeStroke() == 1
    stage.map("main", GIVE="jabLf")
    assert stage.strike(attributes, element)["animation"] == "jabLf"
    assert wrist_of(stage.ann, "l") == wrist_at(2, "l")
    assert wrist_of(stage.ann)[2] < 0.06


def test_noise_metadata_decides_how_a_hold_drifts(media):
    noisy = MARKS + 'noise_joints: "r_shoulder"\nnoise_scale: "0.3"\nheelStrikeLf: 0.25\n'
    (media / "kit/motions/offer.skm").write_text(motion_text("offer", 1.5, noisy))

    def drift(stage):
        stage.bml.execBML("ann", '<gesture name="offer" stroke="1" relax="5"/>')
        wrists = stage.ann.render().poses().positions[120:270, stage.ann.rig.bone("rightHand")]
        return np.ptp(wrists, axis=0).max()

    assert drift(Stage(media)) > 0.02
    stage = Stage(media)
    motion = stage.scene.getMotion("offer")
    assert motion.getMetaDataTags() == ["heelStrikeLf", "noise_joints", "noise_scale"]
    assert motion.getMetaDataDouble("noise_scale") == 0.3
    assert motion.mirror("offerLf", "stick.sk").getMetaDataString("noise_joints") == "l_shoulder"
    assert not motion.addMetaData("noise_scale", "0")
    assert drift(stage) < 0.002


def test_a_blend_resolves_to_its_nearest_clip(stage):
    blend = stage.scene.getBlendManager().createState1D("giving")
    blend.setBlendSkeleton("stick.sk")
    for name, parameter in (("jab", 1), ("never made", 0.5), ("offer", 0), ("sulk", -1)):
        blend.addMotion(name, parameter)
    stage.map("main", GIVE="giving")
    asked = ['lexeme="GIVE"', 'lexeme="GIVE" x="0.6"', 'name="giving" x="-3"', 'name="giving"']
    assert [stage.strike(attributes)["animation"] for attributes in asked] == ["offer", "jab", "sulk", "offer"]


@pytest.mark.parametrize(
    ("angry", "sad"), [("gestureMapEmphatic", "gestureMapMeek"), ("gestureMapAngry", "gestureMapSad")]
)
def test_an_emotion_chooses_its_map(stage, angry, sad):
    stage.map("main", GIVE="offer")
    stage.map("loud", GIVE="jab")
    stage.map("quiet", GIVE="sulk")
    stage.ann.setStringAttribute(angry, "loud")
    stage.ann.createStringAttribute(sad, "", True, "Gestures", 52, False, False, False, "a map")
    stage.ann.getAttribute(sad).setValue("quiet")
    clips = [stage.strike(f'lexeme="GIVE" emotion="{emotion}"')["animation"] for emotion in ("angry", "sad", "neutral")]
    assert clips == ["jab", "sulk", "offer"]


def test_the_posture_chooses_the_entry(stage):
    gestures = stage.map("main", GIVE="offer")
    gestures.addGestureMapping("jab", "GIVE", "", "RIGHT_HAND", "", "alert")
    assert gestures.getGestureByInfo("give", "", "", "", "alert", "first") == "jab"
    stage.strike('lexeme="GIVE"')
    stage.bml.execBML("ann", '<body posture="alert"/>')
    stage.strike('lexeme="GIVE"')
    assert played(stage.ann) == ["offer", "jab"]


def test_the_first_posture_stays_first_when_its_idle_is_missing(stage):
    gestures = stage.map("other")
    with pytest.warns(gestura.GesturaWarning, match="in that order"):
        gestures.addGestureMapping("jab", "", "GIVE", "lost", "RIGHT_HAND", "")
    stage.map("other", GIVE="offer")
    stage.ann.setStringAttribute("gestureMap", "other")
    with pytest.warns(gestura.GesturaWarning, match='^the idle loop "lost" is missing'):
        assert stage.strike('type="GIVE"')["animation"] == "jab"


def test_a_change_of_set_up_leaves_the_past_alone(stage):
    stage.map("main", GIVE="offer jab sulk")
    stage.map("other", GIVE="sulk", NEW="jab")
    stage.bml.execBML("ann", '<gaze sbm:target-pos="1 1.6 2"/>')
    with pytest.warns(gestura.GesturaWarning, match="NEW"):
        stage.strike('lexeme="NEW"')
    for mode in ("RIGHT_HAND", "RIGHT_HAND", "RIGHT_HAND", "LEFT_HAND"):
        stage.strike(f'lexeme="GIVE" mode="{mode}"')
    before, pose, heard = stage.ann.plan()["gestures"], stage.ann.pose(), stage.ann.feedback()

    stage.ann.setStringAttribute("gestureMap", "other")
    stage.ann.setStringAttribute("gesturePolicy", "first")
    stage.bml.execBML("ann", '<gesture lexeme="NEW" stroke="3"/>')
    *after, new = stage.ann.plan()["gestures"]
    assert new["animation"] == "jab"
    assert [(g["status"], g.get("hand"), g["sync"]["stroke"]) for g in after] == [
        (g["status"], g.get("hand"), g["sync"]["stroke"]) for g in before
    ]
    assert [g["animation"].split()[0] for g in after[1:]] == [g["animation"] for g in before[1:]]
    assert np.abs(stage.ann.pose().positions - pose.positions).max() < 0.004
    assert [told for told in stage.ann.feedback() if not told.id.startswith("b7")] == heard


def test_attributes_reach_the_planner(media):
    def statuses(**attributes):
        stage = Stage(media)
        stage.map("main", GIVE="offer")
        for name, value in attributes.items():
            stage.ann.setBoolAttribute(name, value)
        stage.bml.execBML("ann", '<gesture lexeme="GIVE" stroke="2"/><gesture lexeme="GIVE" stroke="2.05"/>')
        return [gesture["status"] for gesture in stage.ann.plan()["gestures"]]

    with pytest.warns(gestura.GesturaWarning):
        assert statuses() == ["played", "pruned"]
    for name in ("gestureRequest.autoGestureTransition", "bmlRequest.autoGestureTransition"):
        assert statuses(**{name: False}) == ["played", "played"]
    assert statuses(gestureSimple=True) == ["played", "played"]


def test_a_joint_map_joins_motions_to_a_skeleton_with_other_names(media):
    standard = skeleton_text().replace("root", "joint").split("joint ")[1:]
    codes = {text.split()[0]: f"n{index}" for index, text in enumerate(standard)}
    (media / "kit/stick.sk").write_text(skeleton_text(codes.get))
    (media / "kit/motions/jab.skm").write_text(motion_text("jab", 2, joint=codes.get))
    stage = Stage(media)
    joints = stage.scene.getJointMapManager().createJointMap("coded")
    for name, code in codes.items():
        joints.setMapping(code, name)
    joints.applySkeleton(stage.ann.getSkeleton())
    joints.applyMotion(stage.scene.getMotion("jab"))
    for name in ("offer", "jab"):
        stage.strike(f'name="{name}"')
        place = stage.ann.getSkeleton().getJointByName("r_wrist").getMatrixGlobal().getTranslation()
        assert list(place) == wrist_at(BENDS[name])


def test_a_bvh_is_a_skeleton_for_skm_motions_and_a_motion_itself(media):
    kit = media / "kit"
    gestura.convert(kit / "motions/jab.skm", skeleton=kit / "stick.sk", fps=30).save(kit / "stick.bvh")
    (kit / "stick.sk").unlink()
    stage = Stage(media, "stick.bvh")
    stage.strike('name="offer"')
    assert wrist_of(stage.ann) == wrist_at(1.5)
    motion = stage.scene.getMotion("stick.bvh")
    assert motion.getTimeStroke() == -1
    motion.setSyncPoint("stroke", 1)
    motion.speed(0.5)
    stage.strike('name="stick.bvh"')
    assert wrist_of(stage.ann) == wrist_at(2)


def test_a_motion_plays_from_the_skeleton_that_it_names(media):
    (media / "other").mkdir()
    (media / "other/tall.sk").write_text(skeleton_text(unit=110))
    stage = Stage(media, "other/tall.sk")
    stage.scene.getMotion("offer").setMotionSkeletonName("stick.sk")
    stage.strike('name="offer"')
    assert [value / 1.1 for value in wrist_of(stage.ann, hips=1.1)] == wrist_at(1.5)


def test_a_gaze_follows_a_pawn_from_where_the_character_stands(media):
    (media / "kit/stick.sk").write_text(skeleton_text(unit=100))
    stage = Stage(media)
    stage.ann.setPosition(SrVec(500, 0, 0))
    stage.ann.setHPR(SrVec(90, 0, 0))
    ball = stage.scene.createPawn("ball")

    def bearing(pose):
        x, _, z = pose.world[stage.ann.rig.bone("head")][:3, 2]
        return math.degrees(math.atan2(x, z))

    ball.setPosition(SrVec(1500, 160, -1000))
    stage.bml.execBML("ann", '<gaze target="ball" start="0" end="9"/>')
    stage.sim.step(3)
    assert bearing(stage.ann.pose()) == pytest.approx(45, abs=3)
    ball.setPosition(SrVec(1500, 160, 577))
    stage.sim.step(3)
    assert bearing(stage.ann.pose()) == pytest.approx(-30, abs=3)
    assert [bearing(stage.ann.render().pose(frame)) for frame in (175, 360)] == pytest.approx([45, -30], abs=3)


def test_one_character_looks_at_another(stage):
    stage.scene.createCharacter("bob", "").setPosition(SrVec(-2, 0, 2))
    stage.bml.execBML("ann", '<gaze target="bob"/><face type="FACS" au="1_left" amount="1"/>')
    stage.sim.setTime(3)
    x, _, z = stage.ann.pose().world[stage.ann.rig.bone("head")][:3, 2]
    assert math.degrees(math.atan2(x, z)) == pytest.approx(-45, abs=3)


def test_the_clock_runs_scripts_delayed_blocks_and_interrupts(stage):
    class Counter(SBScript):
        def start(self):
            self.times = []

        def update(self, time):
            self.times.append(time)

    stage.scene.addScript("counter", counter := Counter())
    stage.sim.setSimFps(4)
    stage.bml.execBMLAt(0.6, "*", '<gesture name="offer" stroke="1"/>')
    stage.scene.commandAt(0.7, 'bml char ann <gesture name="jab" stroke="5"/>')
    stage.sim.step(1)
    stage.sim.setTime(3)
    stage.scene.update()
    assert counter.times == [0.25, 0.5, 0.75, 1, 3]
    assert [gesture["sync"]["stroke"] for gesture in stage.ann.plan()["gestures"]] == [1.6, 5.7]
    stage.bml.interruptCharacter("ann", 0.5)
    assert played(stage.ann) == ["offer"]


@pytest.mark.parametrize(
    "text",
    [
        '<?xml version="1.0"?>\n<act><participant id="x" role="actor"/><bml>{}</bml></act>',
        '\ufeff<bml id="own">\r\n{}<!-- a note -->\r\n</bml>',
    ],
)
def test_a_whole_document_is_performed(stage, text):
    stage.bml.execXML("ann", text.format('<sbm:animation name="OFFER" stroke="2"/>'))
    assert played(stage.ann) == ["offer"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("scene.getGestureMapManger()", 'no call "getGestureMapManger".*did you mean "getGestureMapManager"'),
        ("scene.getMotion('jab').miror('x', 'stick.sk')", 'did you mean "mirror"'),
        ("steerManager.setEnabled(True)", 'did you mean "setEnable"'),
        ("bml.execBML('Anne', '<head type=\"NOD\"/>')", 'no character is named "Anne"; did you mean "ann"'),
        ("bml.execBML('ann', '\\n<head type=\"NOD\">')", "line 2 of the BML: malformed XML"),
        ("bml.execBML('ann', '<gesture name=\"jab\" x=\"much\"/>')", "must be numbers"),
        ("ann.setStringAttribute('gesturePolcy', 'first')", 'did you mean "gesturePolicy"'),
        ("ann.setBoolAttribute('autoGestureTransition', False)", 'did you mean "gestureRequest.autoG'),
        ("ann.setStringAttribute('gestureMapEmphatc', 'main')", 'did you mean "Emphatic"'),
        ("ann.setStringAttribute('gesturePolicy', 'last')", "must be first or random"),
        ("ann.setString('gestureMap', 'mian'); bml.execBML('ann', '<gesture type=\"YOU\"/>')", 'you mean "main"'),
        ("ann.setSkeleton(scene.getSkeleton('stik.sk'))", "takes a skeleton, not None"),
        ("scene.createSkeleton('stik.sk')", 'did you mean "stick.sk"'),
        ("scene.addAssetPath('motions', 'kit')", 'did you mean "motion"'),
        ("scene.run('absent.py')", 'no script is named "absent.py"'),
        ("scene.getMotion('jab').setSyncPoint('strok', 1)", 'no sync point "strok"'),
        ("scene.getMotion('jab').speed(0)", "must be above 0"),
        ("scene.getMotion('jab').trim(60, 1)", "has 61 frames"),
        ("gestures.addGestureMapping('jab', 'A', '', 'RIGHT_HND', '', 'idle')", 'hand of jab is "RIGHT_HND"'),
        ("sim.step(float('nan'))", "must be a number"),
        ("sim.setTime(-1)", "cannot go back"),
    ],
)
def test_a_mistake_is_an_error_that_names_it(stage, call, message):
    with pytest.raises((gestura.Error, AttributeError), match=message):
        exec(call, stage.scene.globals | {"ann": stage.ann, "gestures": stage.map("main")})


def test_what_is_missing_or_ignored_gives_one_warning_each(stage):
    with pytest.warns(gestura.GesturaWarning) as caught:
        for _ in range(2):
            stage.scene.globals["getCamera"]().setEye(0, 1, 2)
            stage.ann.setStringAttribute("deformableMesh", "ann.dae")
            stage.scene.getPhysicsManager().getPhysicsEngine().setBoolAttribute("enable", True)
            stage.ann.getAttribute("collisionShapeScale").setValue(SrVec(1, 1, 1))
            stage.scene.loadAssetsFromPath("nowhere")
            stage.map("main", GIVE="ofer offer")
            stage.strike('lexeme="GIVE"')
    words = ["no cameras", "no physics", "nowhere: does not exist", '"ofer"; did you mean "offer"']
    assert [word in str(warning.message) for word, warning in zip(words, caught, strict=True)] == [True] * 4
    assert {warning.filename for warning in caught} == {__file__}
    assert played(stage.ann) == ["offer", "offer"]


def test_a_fault_in_a_motion_names_the_users_file_and_line(media):
    file = media / "kit/motions/jab.skm"
    file.write_text("# A note\n" + motion_text("jab", 2).replace("kt 0.100000 fr 0", "kt 0.100000 fr zero"))
    stage = Stage(media)
    with pytest.raises(gestura.Error, match=f"^{file}:12: "):
        stage.strike('name="jab"')
    assert stage.strike('name="offer"')["status"] == "played"


def test_motions_are_found_as_scripts_ask_for_them(media):
    text = "\ufeff# Units: m\n" + motion_text("inner", 1, "\n".join(sorted(MARKS.splitlines())))
    (media / "kit/motions/outer.skm").write_bytes(text.replace("\n", "\r\n").encode())
    scene = SBScene(media)
    scene.getAssetStore().loadAsset("kit\\motionsBinary\\outer.skmb")
    assert scene.getMotionNames() == ["inner"]
    assert (scene.getMotion("outer").getTimeStroke(), scene.getMotion("inner").getTimeStrokeEnd()) == (1, 1.1)


def test_python_2_runs_and_keeps_its_line_numbers(tmp_path, capsys):
    (tmp_path / "old.py").write_text(
        textwrap.dedent("""\
            print "a", 7 / 2,  # print "this"
            print
            for i in xrange(2):
            \tif i <> 0: print 'b %d' % (
            \t    i); print ("c") + "d"
                    print >>sys.stderr, `i`
            try:
                raise ValueError, "print 'e'"
            except ValueError, error:
                print error, {1: 2}.has_key(1), \\
                    '''f
            \tprint g'''
            print 1 / 0
            """)
    )
    with pytest.raises(ZeroDivisionError) as caught:
        SBScene(tmp_path).run("old.py")
    assert next(entry.lineno + 1 for entry in caught.traceback if entry.path.name == "old.py") == 13
    assert capsys.readouterr() == ("a 3 \nb 1\ncd\nprint 'e' True f\n\tprint g\n", "0\n1\n")


def test_a_syntax_error_is_reported_in_the_scripts_own_python(tmp_path):
    for first in ('print "a"', 'print(*"ab", end="")'):
        (tmp_path / "bad.py").write_text(f"{first}\n\nx = = 1\n")
        with pytest.raises(SyntaxError) as caught:
            SBScene(tmp_path).run("bad.py")
        assert caught.value.lineno == 3


BEHAVIOR_SET = """
def setupBehaviorSet():
\tprint "setting up"
\tscene.loadAssetsFromPath("kit")
\tnames = StringVec()
\tnames.append("jab")
\tscene.getMotion(names[0]).mirror("jabLf", "stick.sk")
\tfast = scene.getMotion("offer").copy("offer2x")
\tfast.speed(2)
\tscene.getAssetManager().addMotion(fast)
\tblend = scene.getBlendManager().createState1D("offerBlend")
\tblend.addMotion("offer2x", 0.0)

def retargetBehaviorSet(name):
\tfor mapName, animations in ((name, "offerBlend jab jabLf sulk"), ("loud", "jab"), ("louder", "offer")):
\t\tgestures = getScene().getGestureMapManager().createGestureMap(mapName)
\t\tfor animation in animations.split():
\t\t\tgestures.addGestureMapping("sulk", "GIVE", "", "", "", "idle")
\t\t\tgestures.addGestureMapping(animation, "GIVE", "", "", "", "alert")
"""
SET_UP = """
scene.addAssetPath("script", "sets")
scene.run("set.py")
setupBehaviorSet()
ann = scene.createCharacter("ann", "")
ann.setSkeleton(scene.createSkeleton("stick.sk"))
ann.createStandardControllers()
bml.execBML("ann", '<body posture="alert"/>')
retargetBehaviorSet("ann")
ann.setStringAttribute("gestureMapEmphatic", "loud")
ann.setStringAttribute("gestureMapAngry", "louder")
"""


@pytest.fixture
def scripts(media):
    (media / "sets").mkdir()
    (media / "sets/set.py").write_text(BEHAVIOR_SET)
    (media / "set_up.py").write_text(SET_UP)
    return media


def test_a_script_runs_after_a_star_import(scripts):
    sending = """bml.execBML("ann", '<gesture type="GIVE" emotion="emphatic"/>')"""
    program = f"from gestura.smartbody import *\n{SET_UP}\n{sending}"
    result = run_module(scripts, "-c", program + "\nprint(ann.plan()['gestures'][0]['animation'])")
    assert (result.stdout, result.stderr) == ("setting up\njab\n", "")


def test_the_saved_pack_plays_with_the_same_choices_and_times(scripts, tmp_path):
    asked = ['lexeme="GIVE"'] * 8 + ['type="GIVE" emotion="angry"', 'type="GIVE" emotion="emphatic"', 'name="jabLf"']
    gestures = "".join(f'<gesture {words} stroke="{2 + 1.5 * index}"/>' for index, words in enumerate(asked))
    (tmp_path / "talk.bml").write_text(f"<act><bml>{gestures}</bml></act>")
    options = ["--bml", "talk.bml", "--seed", 7, "-o", "a.csv", "--plan", "a.json", "--save-pack", "pack", "--strict"]
    result = run_module(tmp_path, "-m", "gestura.smartbody", "media/set_up.py", *options)
    assert (result.returncode, result.stderr) == (0, "")

    scripts.rename(tmp_path / "gone")
    printed = shlex.split(result.stdout.splitlines()[-1].replace("SCRIPT", "talk.bml").replace("OUT", "b.csv"))
    command(*printed[1:], "--plan", "b.json", "--strict", cwd=tmp_path)
    live, saved = (
        [(g["animation"], g["hand"], g["sync"]) for g in json.loads((tmp_path / file).read_text())["gestures"]]
        for file in ("a.json", "b.json")
    )
    assert live == saved
    assert {name for name, _, _ in live[:8]} >= {"offer2x", "jab"}
    assert [(name, hand) for name, hand, _ in live[8:]] == [
        ("offer", "RIGHT_HAND"),
        ("jab", "RIGHT_HAND"),
        ("jabLf", "LEFT_HAND"),
    ]
    a, b = (np.loadtxt(tmp_path / file, delimiter=",", skiprows=1, usecols=(2, 3, 4)) for file in ("a.csv", "b.csv"))
    assert np.abs(a - b).max() < 0.001


def test_no_output_replaces_a_file_of_the_scene(stage, media):
    before = {file: file.read_bytes() for file in media.rglob("*") if file.is_file()}
    (media / "talk.csv").write_text("<bml/>")
    stage.bml.execBMLFile("ann", "talk.csv")
    for name in ("absent/../talk.csv", "kit/stick.sk", "kit/motions/idle.skm"):
        with pytest.raises(gestura.Error, match="also an input"):
            stage.ann.save(media / name)
    assert (media / "talk.csv").read_text() == "<bml/>"
    assert all(file.read_bytes() == content for file, content in before.items())


def test_the_command_names_the_line_of_a_mistake(scripts):
    (scripts / "more.py").write_text("getCamera().setFov(1)\nscene.getMotion('jub').speed(2)\n")
    result = run_module(scripts, "-m", "gestura.smartbody", "set_up.py", "more.py", "--save-pack", "pack")
    warning, error = result.stderr.splitlines()
    assert warning.startswith(f"warning: {scripts / 'more.py'}:1: ignored getCamera()")
    assert error.startswith(f"error: {scripts / 'more.py'}:2: ") and "misspelt" in error
    assert result.returncode == 1 and not (scripts / "pack").exists()


def test_a_pack_is_saved_whole_and_only_over_itself(stage, media, tmp_path):
    def contents():
        return {file: file.is_file() and file.read_bytes() for file in tmp_path.rglob("*")}

    def refuse(folder, message, *arguments):
        before = contents()
        with pytest.raises(gestura.Error, match=message):
            stage.ann.save_pack(folder, *arguments)
        assert contents() == before

    stage.map("main", GIVE="offer")
    pack = tmp_path / "pack"
    stage.ann.save_pack(pack)
    assert len(list(pack.glob("clips/*"))) == 5
    stage.ann.save_pack(pack, motions=[])
    assert sorted(file.name for file in pack.glob("clips/*")) == ["idle.skm", "offer.skm", "sulk.skm"]

    refuse(media, "not a pack that was saved")
    refuse(media / "kit/stick.sk", "not a pack that was saved")
    refuse(pack, 'did you mean "sulk"', ["sulks"])
    (media / "bad.skm").write_text(motion_text("bad", 1).replace("fr 0", "fr"))
    stage.scene.loadAsset("bad.skm")
    refuse(pack, "bad.skm:8: ")
    (pack / "clips/notes.txt").write_text("mine")
    refuse(pack, "notes.txt: was added or changed", [])


def test_any_name_of_a_motion_stays_a_file_inside_the_pack(stage, tmp_path):
    for name, speed in (("../up: fast", 2), ("../UP: fast", 1.5)):
        motion = stage.scene.getMotion("offer").copy(name)
        motion.speed(speed)
        stage.scene.getAssetManager().addMotion(motion)
    stage.ann.save_pack(tmp_path / "pack", ["../up: fast", "../UP: fast"])
    assert len({file.name.lower() for file in tmp_path.glob("pack/clips/*fast*")}) == 2
