namespace Gestura;

/// <summary>What a character does while it is silent.</summary>
public enum Attention
{
    /// <summary>It stands at ease.</summary>
    Idle,
    /// <summary>It attends to its partner.</summary>
    Listening,
    /// <summary>It looks away, as before an answer.</summary>
    Thinking,
}

/// <summary>
/// Performs live. Use it, with its streams, on one thread at a time; different characters may be on different threads.
/// Times are seconds, and places are in its rig's space.
/// </summary>
public sealed unsafe class Character : GesturaHandle
{
    private SoundList? _sounds;
    private TextBuffer? _feedback;

    /// <summary>A character whose clock is at 0.</summary>
    /// <param name="repertoire">Its rig and gestures.</param>
    /// <param name="settings">Null: the defaults.</param>
    /// <param name="feedbackLimit">How many unread elements of feedback are kept. With 0, none is even written.</param>
    public Character(Repertoire repertoire, Settings? settings = null, int feedbackLimit = 1024)
    {
        using var arguments = Arguments.Begin();
        var options = new gestura_character_options
        {
            struct_size = (nuint)sizeof(gestura_character_options),
            settings = arguments.Handle(settings),
            feedback_limit = feedbackLimit > 0 ? feedbackLimit : -1,
        };
        nint made;
        Own(gestura_character_create(repertoire, &options, &made), made);
    }

    /// <summary>Its clock.</summary>
    public double Time
    {
        get
        {
            double seconds;
            Check(gestura_character_time(this, &seconds));
            return seconds;
        }
    }

    /// <summary>The last word spoken before the latest interrupt, its own or a stream's. It may be empty.</summary>
    public string LastWord => TextOf(this, gestura_character_last_word);

    /// <summary>
    /// Its streams and its scene. Freeing one of those uses the character, so the garbage collector's thread must not
    /// get to it while another thread can still reach the character.
    /// </summary>
    internal HashSet<GesturaHandle> Users { get; } = [];

    /// <summary>Plans a block from the present moment, together with whatever is still under way.</summary>
    public void Perform(BehaviorScript script) => Check(gestura_character_perform(this, script));

    /// <summary>The same for BML or JSON.</summary>
    public void Perform(string script)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_perform_text(this, arguments.Text(script)));
    }

    /// <summary>Speaks a text, which may have tags such as [WAVE], after any line that is under way.</summary>
    public void Say(string text, SpeechOptions? options = null)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_say(this, arguments.Text(text), SpeechOptions.ToNative(options, arguments)));
    }

    /// <summary>Stops every block. Speech ends at once, and the body returns to rest.</summary>
    public void Interrupt() => Check(gestura_character_interrupt(this));

    /// <summary>Sets what it does while it is silent.</summary>
    public void SetAttention(Attention attention) => Check(gestura_character_set_attention(this, (int)attention));

    /// <summary>Sets its mood, such as "happy".</summary>
    public void SetEmotion(string emotion)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_set_emotion(this, arguments.Text(emotion)));
    }

    /// <summary>Changes a setting that can change live, such as "busyHand", "dominantHand" or "weight.head".</summary>
    public void Set(string key, string value)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_set(this, arguments.Text(key), arguments.Text(value)));
    }

    /// <summary>Later blocks take their gestures from it. It must be of the character's own rig.</summary>
    public void SetRepertoire(Repertoire repertoire) => Check(gestura_character_set_repertoire(this, repertoire));

    /// <summary>Names a point to look or point at, or moves it.</summary>
    public void SetTarget(string name, Vector3 position)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_set_target(this, arguments.Text(name), &position.X));
    }

    /// <summary>Changes its manner by names, such as "punch" or "time=1,weight=0.5".</summary>
    public void SetStyle(string? effort = null, string? shape = null)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_set_style(this, arguments.Text(effort), arguments.Text(shape)));
    }

    /// <summary>Changes its manner by numbers. What is null stays as it is.</summary>
    public void SetDials(Effort? effort = null, Shape? shape = null)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_character_set_dials(this, (float*)arguments.Optional(effort), (float*)arguments.Optional(shape)));
    }

    /// <summary>Moves its clock on. The size of the steps has no effect on the motion.</summary>
    public void Advance(double seconds) => Check(gestura_character_advance(this, seconds));

    /// <summary>
    /// Gives your own animation's pose, as the base that gestures ride on. Call it in each frame, between
    /// <see cref="Advance"/> and <see cref="Pose"/>, which may then fill the same buffer.
    /// </summary>
    public void SetBase(ReadOnlySpan<JointPose> local)
    {
        fixed (JointPose* first = local) Check(gestura_character_set_base(this, first, local.Length));
    }

    /// <summary>Brings back the character's own posture.</summary>
    public void ClearBase() => SetBase(default);

    /// <summary>Writes the present pose. What the setting "mask" names keeps the values that you put there.</summary>
    /// <param name="local">Each joint in its parent's space.</param>
    /// <param name="world">Optional: each joint in the rig's space.</param>
    /// <param name="face">Optional: a weight for each of <see cref="Rig.FaceChannels"/>.</param>
    public void Pose(Span<JointPose> local, Span<Matrix4x4> world = default, Span<float> face = default)
    {
        int joints = SharedCapacity(local.Length, world.Length);
        fixed (JointPose* locals = local)
        fixed (Matrix4x4* worlds = world)
        fixed (float* weights = face)
            Check(gestura_character_pose(this, locals, worlds, joints, weights, face.Length));
    }

    /// <summary>Takes the oldest unread element of feedback, if there is one.</summary>
    public bool TryReadFeedback(out Feedback feedback)
    {
        _feedback ??= new TextBuffer(4096);
        bool found = _feedback.TryRead(this, gestura_character_next_feedback, out ReadOnlySpan<char> xml);
        feedback = new Feedback(xml);
        return found;
    }

    /// <summary>
    /// What is being spoken aloud or is yet to be. A sound is the same object from call to call, with its times brought
    /// up to date. The list lasts until the next call of this or of <see cref="CurrentSound"/>.
    /// </summary>
    public IReadOnlyList<Sound> Sounds() => (_sounds ??= new SoundList(this)).Read();

    /// <summary>The sound that should be heard now, or null. Start or stop your player whenever that changes.</summary>
    public Sound? CurrentSound()
    {
        IReadOnlyList<Sound> sounds = Sounds();
        double now = Time;
        for (int i = 0; i < sounds.Count; ++i)
        {
            if (sounds[i].Start <= now && now < sounds[i].End) return sounds[i];
        }
        return null;
    }

    /// <summary>What was decided for the last block, as JSON.</summary>
    public string Plan() => TextOf(this, gestura_character_plan);

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_character_free(handle);
        return true;
    }
}
