using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Fogline;

/// <summary>Run it where fogline-call-cost has run, with what that printed as arguments.</summary>
internal static class Benchmark
{
    private static void Main(string[] words)
    {
        double[] inC = words.Select(each => double.Parse(each, CultureInfo.InvariantCulture)).ToArray();
        var world = new World();
        world.MatchLoad(File.ReadAllBytes("world.save"));
        Vec3[] points = MemoryMarshal.Cast<byte, Vec3>(File.ReadAllBytes("lines.bin").AsSpan()).ToArray();
        var clear = new bool[points.Length / 2];
        Vec3[] starts = points.Take(clear.Length).ToArray(), ends = points.Skip(clear.Length).ToArray();

        Measure("bulk", inC[0], clear, (int)inC[2], () => world.SightClearMany(starts, ends, clear));
        Measure("single", inC[1], clear, (int)inC[2], () =>
        {
            for (int i = 0; i < clear.Length; i++)
            {
                clear[i] = world.SightClear(starts[i], ends[i]);
            }
        });
    }

    private static void Measure(string name, double inC, bool[] clear, int clearCount, Action job)
    {
        Array.Clear(clear, 0, clear.Length);
        double best = double.MaxValue;
        // As many rounds as C has, which is enough for .NET to have compiled its last tier.
        for (int round = 0; round < 2000; round++)
        {
            var watch = Stopwatch.StartNew();
            job();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds * 1e6 / clear.Length);
        }
        if (clear.Count(each => each) != clearCount)
        {
            throw new InvalidOperationException("The answers are not those of C.");
        }
        Console.WriteLine($"{name}: {best:F0} ns a line, C {inC:F0}, cost {best / inC:F2}");
    }
}
