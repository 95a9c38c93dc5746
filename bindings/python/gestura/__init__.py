"""Makes any humanoid character gesture like a person, live or baked to a file.

    gestura.say("Hello! I think you will love this.", character="anna.vrm").save("hello.glb")

Units are metres and seconds. Y is up, and the character faces +Z with its left at +X.
"""

from ._animation import Animation, CastMember, convert, render, save_library, say
from ._assets import FaceChannel, Pack, Repertoire, Rig
from ._bake import BakedRow, PrunedGesture, bake
from ._capture import Body, Calibration, Capture, Device, Face, Hand
from ._character import Character, Sound
from ._client import Client
from ._core import Error, __version__
from ._crowd import Crowd
from ._feedback import Feedback
from ._learn import Learned, delete_gesture, learn
from ._learn_speaker import LearnedSpeaker, SpeakerTake, delete_speaker, learn_speaker
from ._messages import GesturaWarning
from ._options import Options
from ._placement import Placement
from ._pose import Pose
from ._recording import Recording, SolvedRecording, TakeWriter
from ._scene import Scene
from ._screenplay import Role, Screenplay, scene
from ._script import Script, Speech
from ._stream import Sentence, SpeechStream
from ._voice import Interruption, SpokenWord, VoiceStream

__all__ = [
    "Animation",
    "BakedRow",
    "Body",
    "Calibration",
    "Capture",
    "CastMember",
    "Character",
    "Client",
    "Crowd",
    "Device",
    "Error",
    "Face",
    "FaceChannel",
    "Feedback",
    "GesturaWarning",
    "Hand",
    "Interruption",
    "Learned",
    "LearnedSpeaker",
    "Options",
    "Pack",
    "Placement",
    "Pose",
    "PrunedGesture",
    "Recording",
    "Repertoire",
    "Rig",
    "Role",
    "Scene",
    "Screenplay",
    "Script",
    "Sentence",
    "SolvedRecording",
    "Sound",
    "SpeakerTake",
    "Speech",
    "SpeechStream",
    "SpokenWord",
    "TakeWriter",
    "VoiceStream",
    "__version__",
    "bake",
    "convert",
    "delete_gesture",
    "delete_speaker",
    "learn",
    "learn_speaker",
    "render",
    "save_library",
    "say",
    "scene",
]
