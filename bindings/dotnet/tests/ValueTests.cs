using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Fogline;
using static Runner;

/// <summary>Each form of argument and result, and the ways to get it wrong.</summary>
internal static class ValueTests
{
    private static readonly Layout Room = new Layout { Cells = new CellRect(0, 0, 3, 2) };

    public static void EveryStructIsLaidOutAsTheCompilerOfCSays()
    {
        const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        Assembly library = typeof(World).Assembly;
        string[] lines = File.ReadAllLines(Environment.GetEnvironmentVariable("FOGLINE_LAYOUTS"));
        Equal(lines.Length > 50, true);
        foreach (string line in lines)
        {
            string name = line.Split(' ')[0];
            Type type = library.GetType($"Fogline.Native+{name}") ?? library.GetType($"Fogline.{name}");
            var offsets = type.GetFields(Any).Select(field => Marshal.OffsetOf(type, field.Name));
            Equal($"{name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}", line);
        }
    }

    public static void OptionsComeBackAsTheyWentIn()
    {
        var world = Walled();
        var options = new ActorOptions { Name = "Ægir 霧", Team = 3, Active = false };
        options.Signature.Kinds[7] = 0.5f;
        ActorId actor = world.AddActor(new Viewer { Position = new Vec3(1, 2, 3) }, options);
        var back = world.GetActor(actor);
        Equal(back.Viewer.Position, new Vec3(1, 2, 3));
        Equal($"{back.Options.Name} {back.Options.Team} {back.Options.Active}", "Ægir 霧 3 False");
        Same(new[] { back.Options.Signature.Kinds[6], back.Options.Signature.Kinds[7] }, 1, 0.5f);
        world.SetSenses(actor, new[] { new Sense { Blip = true }, new Sense { Range = 3 } });
        Same(world.GetSenses(actor).Select(each => $"{each.Blip}{each.Range}"), "True14", "False3");
        Equal(world.SightCastRay(new Vec3(0, 1, 0), new Vec3(1, 0, 0), 9).User, ulong.MaxValue);
        Equal(world.NextActor(), actor);
        Same(new[] { new Signature().Kinds[0], new Signature().Kinds[7] }, 1, 1);
    }

    public static void StructsAreReturnedByValue()
    {
        Equal(Room.CellToGround(new Cell(2, 1)), new Vec2(2.5f, 1.5f));
        Equal(Room.GroundToCell(new Vec2(-1, 7)), new Cell(-1, 7));
        Equal(Room.Bounds(), new Rect(0, 0, 3, 2));
        Equal(Room.CellCorners(new Cell(0, 0), new Vec2[6]), 4);
        Equal(Library.ModeName(Mode.SeeInto), "seeInto");
    }

    public static void BulkCallsFillSpans()
    {
        var world = Walled();
        Vec3[] targets = { new Vec3(5, 1, 0), new Vec3(1, 1, 0), new Vec3(5, 1, 9) };
        var clear = new bool[4];
        world.SightClearMany(new Vec3[3], targets, clear);
        Same(clear, false, true, true, false);
        var seen = new Perception[3];
        world.SightPerceiveMany(new Viewer(), targets, seen);
        Same(seen.Select(each => each.Visible), false, true, true);
        world.SightLookAhead(new Viewer(), targets, 9, 9, 1, clear);
        Same(clear, true, true, true, false);
        DebugLine[] lines = world.DebugListLines((uint)DebugKind.Sight, null, new Viewer(), targets[1]);
        Equal(lines[0].To, targets[1]);
        world.SightClearMany(Array.Empty<Vec3>(), default(ReadOnlySpan<Vec3>), default(Span<bool>));
    }

    public static void AListGrowsToFit()
    {
        var world = Walled();
        ActorId player = world.AddActor();
        ActorId[] foes = Enumerable.Range(0, 300).Select(i => world.AddActor(
            new Viewer { Position = new Vec3(-1, 0, i / 100f) }, new ActorOptions { Team = 1 })).ToArray();
        var awareness = new Awareness(world);
        awareness.Update(0.1f);
        var buffer = new ActorId[7];
        Same(awareness.ListTargets(player, ref buffer).ToArray().OrderBy(each => each.Value), foes);
        Equal(awareness.ReadEvents().Count(each => each.ObserverTeam == 0), 300);
        var question = new Question { Observers = new[] { player }, Omniscient = true };
        Vec3[] places = { new Vec3(5, 0, 0), new Vec3(1, 0, 0) };
        Same(awareness.ListSightings(places, question).Select(each => each.Place), 1u);
    }

    public static void ASaveLoadsAndADamagedOneDoesNot()
    {
        World world = Walled(), other = new World();
        byte[] save = world.MatchSave();
        Equal(Throws<FoglineException>(() => other.MatchLoad(save.Take(99).ToArray())).Status,
              Status.SaveTruncated);
        other.MatchLoad(save);
        Equal(other.MatchHash(), world.MatchHash());
    }

    public static void AMistakeIsNamedAndChangesNothing()
    {
        var world = Walled();
        ulong before = world.MatchHash();
        Names("to", () => world.SightClearMany(new Vec3[2], new Vec3[1], new bool[2]));
        Names("clear", () => world.SightClearMany(new Vec3[2], new Vec3[2], new bool[1]));
        Names("opaque", () => world.AddTiles(Room, new byte[5]));
        Names("text", () => world.AddActor(null, new ActorOptions { Name = "a\0b" }));
        Names("world", () => new Grid(null).Dispose());
        Names("CellRects",
              () => new Grid(world).SetMap(Room, new MapOptions { CellRects = new ScreenRect[1] }));
        Equal(Throws<FoglineException>(() => world.AddLight(default(Light))).Status, Status.StructSize);
        Equal(Throws<FoglineException>(() => world.AddActor(null, default(ActorOptions))).Message,
              "AddActor: a struct came from `default` or a new array: make it with `new`");
        Equal(world.MatchHash(), before);
    }

    private static void Names(string parameter, Action mistake) =>
        Equal(Throws<ArgumentException>(mistake).ParamName, parameter);

    private static World Walled()
    {
        var world = new World();
        world.AddWall(new[] { new Vec2(2, -2), new Vec2(2, 2) }, 0.1f,
                      new BlockerOptions { User = ulong.MaxValue });
        return world;
    }
}
