package stage

import (
	"strconv"
	"strings"
)

// Plot is a small line chart. Both axes include 0, and only Y may go below it. See PlotView.
type Plot struct {
	Title string
	X, Y  PlotAxis
	Lines []PlotLine
	// Steps holds each value until the next point. Otherwise points are marked, and joined directly.
	Steps bool
}

// PlotAxis says how to write an axis.
type PlotAxis struct {
	Name string
	Unit PlotUnit
	// Reach is a value that the axis covers even if no point does.
	Reach int64
}

// PlotUnit is what the numbers of an axis count.
type PlotUnit int

// The units.
const (
	PlotCount PlotUnit = iota
	PlotMillis
	PlotThousandths
)

// PlotLine is one line. Hue, such as a group's index, picks both its colour and its dashes.
type PlotLine struct {
	Name   string
	Hue    int
	Points []PlotPoint // by ascending X
}

// PlotPoint is a point of a line.
type PlotPoint struct{ X, Y int64 }

// The drawing's frame, in the units of its viewBox.
const plotLeft, plotRight, plotTop, plotBottom = 46, 384, 8, 118

// plotScale maps values from start to end onto a side of the frame.
type plotScale struct {
	start, end, step, from, to int64
}

var timeSteps = []int64{
	1000, 2000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000, 900_000, 1_800_000,
	3_600_000, 7_200_000, 21_600_000, 43_200_000, 86_400_000, 172_800_000, 432_000_000, 864_000_000,
}

// step is the least round interval of which that many cover a value.
func (u PlotUnit) step(value, ticks int64) int64 {
	least := (value + ticks - 1) / ticks
	if u == PlotMillis && least > 500 {
		for _, step := range timeSteps {
			if step >= least {
				return step
			}
		}
	}
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{power, 2 * power, 5 * power} {
			if step >= least {
				return step
			}
		}
	}
}

func (u PlotUnit) text(value int64) string {
	switch {
	case value == 0:
		return "0"
	case u == PlotMillis:
		return levelName(value)
	case u == PlotThousandths:
		return strconv.FormatFloat(float64(value)/1000, 'f', -1, 64)
	}
	return strconv.FormatInt(value, 10)
}

func (p Plot) scales() (x, y plotScale) {
	x = plotScale{end: max(p.X.Reach, 1), from: plotLeft, to: plotRight}
	y = plotScale{end: max(p.Y.Reach, 1), from: plotBottom, to: plotTop}
	for _, line := range p.Lines {
		for _, point := range line.Points {
			x.end, y.start, y.end = max(x.end, point.X), min(y.start, point.Y), max(y.end, point.Y)
		}
	}
	x.step, y.step = p.X.Unit.step(x.end, 6), p.Y.Unit.step(y.end-y.start, 4)
	y.start, y.end = (y.start-y.step+1)/y.step*y.step, (y.end+y.step-1)/y.step*y.step
	return x, y
}

func (s plotScale) at(value int64) int64 {
	return s.from + (s.to-s.from)*(value-s.start)/(s.end-s.start)
}

func (s plotScale) ticks() []int64 {
	var ticks []int64
	for value := s.start; value <= s.end; value += s.step {
		ticks = append(ticks, value)
	}
	return ticks
}

// plotPath joins the points, in steps or directly.
func plotPath(points []PlotPoint, x, y plotScale, steps bool) string {
	var d strings.Builder
	for i, p := range points {
		px, py := strconv.FormatInt(x.at(p.X), 10), strconv.FormatInt(y.at(p.Y), 10)
		switch {
		case i == 0:
			d.WriteString("M" + px + " " + py)
		case !steps:
			d.WriteString("L" + px + " " + py)
		case p.Y != points[i-1].Y || i == len(points)-1:
			d.WriteString("H" + px + "V" + py)
		}
	}
	return d.String()
}

// plotDots marks the points with strokes of no length, which their round caps make into dots.
func plotDots(points []PlotPoint, x, y plotScale) string {
	var d strings.Builder
	for i := range points {
		d.WriteString(plotPath(points[i:i+1], x, y, false) + "h0")
	}
	return d.String()
}
