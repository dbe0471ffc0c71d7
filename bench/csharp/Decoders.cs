// Each decoder reads one body and adds up its fields. Records are kept, as a server would pass them on.

using System.Runtime.CompilerServices;
using System.Text;
using static System.Buffers.Binary.BinaryPrimitives;
using static System.Runtime.CompilerServices.MethodImplOptions;

internal interface IDecoder
{
    static abstract long Sum(ReadOnlySpan<byte> body);
}

internal static class Kept
{
    public static long Sum;
    public static object? Record;

    public static T Keep<T>(T record)
        where T : class
    {
        Record = record;
        return record;
    }
}

internal struct WalkByHand : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body) => body.Length < 20
        ? throw new InvalidDataException()
        : (long)ReadUInt32LittleEndian(body) + ReadUInt32LittleEndian(body.Slice(4, 4)) + ReadUInt32LittleEndian(body.Slice(8, 4))
            + ReadUInt32LittleEndian(body.Slice(12, 4)) + ReadUInt32LittleEndian(body.Slice(16, 4));
}

internal struct WalkView : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        var walk = new Conquer.MsgWalk.View(body);
        return (long)walk.Direction + walk.Character + (long)walk.Mode + walk.Timestamp + walk.Map;
    }
}

internal struct WalkRecordByHand : IDecoder
{
    private sealed record Walk(uint Direction, uint Character, uint Mode, uint Timestamp, uint Map);

    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Walk walk = Kept.Keep(new Walk(
            ReadUInt32LittleEndian(body), ReadUInt32LittleEndian(body.Slice(4, 4)), ReadUInt32LittleEndian(body.Slice(8, 4)),
            ReadUInt32LittleEndian(body.Slice(12, 4)), ReadUInt32LittleEndian(body.Slice(16, 4))));
        return (long)walk.Direction + walk.Character + walk.Mode + walk.Timestamp + walk.Map;
    }
}

internal struct WalkRecord : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Conquer.MsgWalk walk = Kept.Keep(Conquer.MsgWalk.Decode(body));
        return (long)walk.Direction + walk.Character + (long)walk.Mode + walk.Timestamp + walk.Map;
    }
}

internal struct PositionByHand : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body) => body.Length < 24
        ? throw new InvalidDataException()
        : (ReadSingleLittleEndian(body) > 0 ? 1L : 0) + (sbyte)body[16] + (body[17] >> 1 & 1)
            + ReadUInt16LittleEndian(body.Slice(18, 2)) + ReadUInt32LittleEndian(body.Slice(20, 4));
}

internal struct PositionView : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        var at = new Ffxi.StandardClient.View(body);
        return body.Length < 24
            ? throw new InvalidDataException()
            : (at.X.GetValueOrDefault() > 0 ? 1L : 0) + at.Heading.GetValueOrDefault() + (at.RunMode.GetValueOrDefault() ? 1 : 0)
                + at.TargetIndex.GetValueOrDefault() + at.Timestamp.GetValueOrDefault();
    }
}

internal struct PositionRecordByHand : IDecoder
{
    private sealed record Position(
        float X, float Y, float Z, ushort MoveTime, ushort MoveFrame, sbyte Heading,
        bool TargetMode, bool RunMode, bool GroundMode, ushort TargetIndex, uint Timestamp);

    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Position at = Kept.Keep(new Position(
            ReadSingleLittleEndian(body), ReadSingleLittleEndian(body.Slice(4, 4)), ReadSingleLittleEndian(body.Slice(8, 4)),
            ReadUInt16LittleEndian(body.Slice(12, 2)), ReadUInt16LittleEndian(body.Slice(14, 2)), (sbyte)body[16],
            (body[17] & 1) != 0, (body[17] & 2) != 0, (body[17] & 4) != 0,
            ReadUInt16LittleEndian(body.Slice(18, 2)), ReadUInt32LittleEndian(body.Slice(20, 4))));
        return (at.X > 0 ? 1L : 0) + at.Heading + (at.RunMode ? 1 : 0) + at.TargetIndex + at.Timestamp;
    }
}

internal struct PositionRecord : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Ffxi.StandardClient at = Kept.Keep(Ffxi.StandardClient.Decode(body));
        return (at.X > 0 ? 1L : 0) + at.Heading + (at.RunMode ? 1 : 0) + at.TargetIndex + at.Timestamp;
    }
}

internal struct TalkRecordByHand : IDecoder
{
    private sealed record Talk(
        uint Colour, ushort Channel, ushort Style, uint Time, uint RecipientLook, uint SenderLook,
        string Sender, string Recipient, string Suffix, string Text);

    // Latin-1 is the quickest decoder there is, and is right for these ASCII texts.
    private static string Text(ReadOnlySpan<byte> body, ref int at)
    {
        string text = Encoding.Latin1.GetString(body.Slice(at + 1, body[at]));
        at += 1 + text.Length;
        return text;
    }

    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        int at = 21;
        Talk talk = Kept.Keep(new Talk(
            ReadUInt32LittleEndian(body), ReadUInt16LittleEndian(body.Slice(4, 2)), ReadUInt16LittleEndian(body.Slice(6, 2)),
            ReadUInt32LittleEndian(body.Slice(8, 4)), ReadUInt32LittleEndian(body.Slice(12, 4)), ReadUInt32LittleEndian(body.Slice(16, 4)),
            Text(body, ref at), Text(body, ref at), Text(body, ref at), Text(body, ref at)));
        return talk.Time + talk.Sender.Length + talk.Text[^1];
    }
}

internal struct TalkRecord : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Conquer.MsgTalk talk = Kept.Keep(Conquer.MsgTalk.Decode(body));
        return talk.Time + talk.Sender.Length + talk.Text[^1];
    }
}

internal struct FriendsRecordByHand : IDecoder
{
    private sealed record Friend(
        int Id, string Name, bool Male, string Motto, bool Online, string Location, string LastSeen, string Figure);

    private sealed record FriendList(Friend[] Friends);

    private static int Number(ReadOnlySpan<byte> body, ref int at)
    {
        int first = body[at++];
        int value = first & 3;
        for (int i = 1; i < (first >> 3 & 7); i++)
        {
            value |= (body[at++] & 0x3F) << 6 * i - 4;
        }
        return (first & 4) == 0 ? value : -value;
    }

    private static string Text(ReadOnlySpan<byte> body, ref int at)
    {
        string text = Encoding.Latin1.GetString(body.Slice(at, body[at..].IndexOf((byte)2)));
        at += text.Length + 1;
        return text;
    }

    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        int at = 0;
        var friends = new Friend[Number(body, ref at)];
        for (int i = 0; i < friends.Length; i++)
        {
            friends[i] = new Friend(
                Number(body, ref at), Text(body, ref at), Number(body, ref at) != 0, Text(body, ref at),
                Number(body, ref at) != 0, Text(body, ref at), Text(body, ref at), Text(body, ref at));
        }
        Friend last = Kept.Keep(new FriendList(friends)).Friends[^1];
        return last.Id + last.Figure[^1];
    }
}

internal struct FriendsRecord : IDecoder
{
    [MethodImpl(NoInlining)]
    public static long Sum(ReadOnlySpan<byte> body)
    {
        Habbo.Friend last = Kept.Keep(Habbo.Friendlist.Decode(body)).Friends[^1];
        return last.Id + last.Figure[^1];
    }
}
