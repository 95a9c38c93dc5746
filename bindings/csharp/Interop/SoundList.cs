namespace Gestura.Interop;

/// <summary>Follows a character's sounds, so that each is copied once and stays the same object.</summary>
internal sealed unsafe class SoundList(Character character)
{
    private readonly TextBuffer _id = new();
    private List<Sound> _sounds = new(8);
    private List<Sound> _before = new(8);
    private double _lastRead;

    internal List<Sound> Read()
    {
        int count = Check(gestura_character_sound_count(character));
        (_sounds, _before) = (_before, _sounds);
        _sounds.Clear();
        for (int index = 0; index < count; ++index) _sounds.Add(SoundAt(index));
        _before.Clear();
        _lastRead = character.Time;
        return _sounds;
    }

    private Sound SoundAt(int index)
    {
        var found = new gestura_sound { struct_size = (nuint)sizeof(gestura_sound) };
        Check(gestura_character_sound(character, index, &found));
        _id.TryRead(
            (character, index),
            static (of, buffer, capacity, size) =>
                gestura_character_sound_id(of.character, of.index, buffer, capacity, size),
            out ReadOnlySpan<char> id);
        Sound sound = Known(id, found) ?? Copy(index, id, found);
        (sound.Start, sound.End) = (found.start, found.end);
        return sound;
    }

    private Sound? Known(ReadOnlySpan<char> id, in gestura_sound found)
    {
        foreach (Sound sound in _before)
        {
            // A later block may have the same id. A sound that has begun keeps its start.
            bool isAgain = sound.Start <= _lastRead && sound.Start != found.start;
            if (id.SequenceEqual(sound.Id) && sound.Samples.Length == found.sample_count && !isAgain) return sound;
        }
        return null;
    }

    private Sound Copy(int index, ReadOnlySpan<char> id, in gestura_sound found)
    {
        var samples = new short[found.sample_count];
        fixed (short* first = samples) Check(gestura_character_sound_samples(character, index, first, samples.Length));
        return new Sound(id.ToString(), found.rate, samples);
    }
}
