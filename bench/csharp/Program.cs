// Each pair of decoders takes short turns, and the fastest turn of each counts, since other load only adds time.

using System.Diagnostics;
using System.Runtime.CompilerServices;

int rounds = args.Length > 0 ? int.Parse(args[0]) : 3000;
byte[][] walks = Bodies(random => RandomBytes(random, 20));
byte[][] positions = Bodies(random => RandomBytes(random, 28));
byte[][] talks = Bodies(random => Conquer.MessageEncoding.ToBody(new Conquer.MsgTalk
{
    Colour = 0xFFFFFF, Channel = (Conquer.Channel)2000, Style = 0, Time = (uint)random.Next(), RecipientLook = 0, SenderLook = 1003,
    StringCount = 4, Sender = Words(random, 12), Recipient = "All", Suffix = "", Text = Words(random, 60),
}));
byte[][] friends = Bodies(random => Habbo.MessageEncoding.ToBody(new Habbo.Friendlist
{
    Friends = [.. Enumerable.Range(0, 3).Select(_ => new Habbo.Friend
    {
        Id = random.Next(100_000), Name = Words(random, 12), Male = true, ConsoleMotto = Words(random, 30),
        Online = false, LocationOrLastSeen = Words(random, 20), LastSeen = "01-01-2008", Figure = Words(random, 25),
    })],
}));

Pair[] pairs =
[
    Compare<WalkByHand, WalkView>("Conquer MsgWalk, view", walks),
    Compare<PositionByHand, PositionView>("FFXI StandardClient, view", positions),
    Compare<WalkRecordByHand, WalkRecord>("Conquer MsgWalk, record", walks),
    Compare<PositionRecordByHand, PositionRecord>("FFXI StandardClient, record", positions),
    Compare<TalkRecordByHand, TalkRecord>("Conquer MsgTalk, record", talks),
    Compare<FriendsRecordByHand, FriendsRecord>("Habbo FRIENDLIST of three, record", friends),
];
// The early rounds warm the JIT up, and are never the fastest.
var turns = Enumerable.Range(0, rounds)
    .SelectMany(_ => pairs.Select(pair => (pair.Name, Hand: pair.Hand(), Generated: pair.Generated())))
    .ToLookup(turn => turn.Name);
Console.WriteLine("| Decoder | By hand | Generated | Ratio |\n|---|--:|--:|--:|");
foreach (var pair in turns)
{
    var hand = pair.Min(turn => turn.Hand);
    var generated = pair.Min(turn => turn.Generated);
    Console.WriteLine(FormattableString.Invariant(
        $"| {pair.Key} | {hand.Time:F1} ({hand.Bytes}) | {generated.Time:F1} ({generated.Bytes}) | {generated.Time / hand.Time:F2} |"));
}

static Pair Compare<THand, TGenerated>(string name, byte[][] bodies)
    where THand : struct, IDecoder
    where TGenerated : struct, IDecoder =>
    bodies.All(body => THand.Sum(body) == TGenerated.Sum(body))
        ? new Pair(name, () => Turn<THand>(bodies), () => Turn<TGenerated>(bodies))
        : throw new InvalidOperationException($"{name}: the two decoders disagree");

static (double Time, long Bytes) Turn<T>(byte[][] bodies)
    where T : struct, IDecoder
{
    const int Passes = 4;
    long allocated = GC.GetAllocatedBytesForCurrentThread();
    long start = Stopwatch.GetTimestamp();
    for (int pass = 0; pass < Passes; pass++)
    {
        Kept.Sum += Pass<T>(bodies);
    }
    double calls = Passes * bodies.Length;
    double time = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
    return (time / calls, (long)Math.Ceiling((GC.GetAllocatedBytesForCurrentThread() - allocated) / calls));
}

[MethodImpl(MethodImplOptions.NoInlining)]
static long Pass<T>(byte[][] bodies)
    where T : struct, IDecoder
{
    long sum = 0;
    foreach (byte[] body in bodies)
    {
        sum += T.Sum(body);
    }
    return sum;
}

static byte[][] Bodies(Func<Random, byte[]> make)
{
    var random = new Random(1);
    return [.. Enumerable.Range(0, 256).Select(_ => make(random))];
}

static byte[] RandomBytes(Random random, int length)
{
    var bytes = new byte[length];
    random.NextBytes(bytes);
    return bytes;
}

static string Words(Random random, int most) => new(random.GetItems("abcdefghij ".AsSpan(), random.Next(3, most)));

internal sealed record Pair(string Name, Func<(double Time, long Bytes)> Hand, Func<(double Time, long Bytes)> Generated);
