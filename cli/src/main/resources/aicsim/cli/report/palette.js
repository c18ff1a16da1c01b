// Colours, after Okabe and Ito's palette for colour-blind readers. Nothing rests on telling red from green.

const BLUE = '#1f78c1';
const SKY = '#7cc7f2';
const ORANGE = '#e69f00';
const PINK = '#cc79a7';
const TEAL = '#009e73';
const VIOLET = '#7a5bc7';
const YELLOW = '#ddd04a';
const BROWN = '#96633a';
const GREY = '#8b95a1';

const SERIES_COLOURS = [BLUE, ORANGE, PINK, SKY, BROWN, TEAL, VIOLET, YELLOW, GREY];
const seriesColour = index => SERIES_COLOURS[index % SERIES_COLOURS.length];

/** By their numbers. */
const PIPES = data.pipe_names.map(([key, title], index) => ({
  key,
  title,
  colour: [BLUE, SKY, ORANGE, PINK, VIOLET, YELLOW, BROWN, TEAL][index],
}));

const WEDGE = 'path://M0,0h10l-5,9z';
const PLUS = 'path://M3,0h3v3h3v3h-3v3h-3v-3h-3v-3h3z';
const CROSS = 'path://M2,0l3,3l3,-3l2,2l-3,3l3,3l-2,2l-3,-3l-3,3l-2,-2l3,-3l-3,-3z';

/** Each bound has a shape as well as a colour. */
const BOUNDS = new Map(
  Object.entries({
    cube: { title: 'Cube', colour: ORANGE, symbol: 'circle' },
    hbm: { title: 'HBM', colour: BLUE, symbol: 'rect' },
    l2_read: { title: 'L2 read', colour: SKY, symbol: 'triangle' },
    l2_write: { title: 'L2 write', colour: VIOLET, symbol: WEDGE },
    hbm_limit: { title: 'HBM limit', colour: '#7fa6d9', symbol: 'diamond' },
    link: { title: 'link', colour: '#c77f9f', symbol: 'circle' },
    mte2: { title: 'MTE2', colour: TEAL, symbol: 'diamond' },
    mte1: { title: 'MTE1', colour: BROWN, symbol: 'triangle' },
    fixpipe: { title: 'Fixpipe', colour: PINK, symbol: CROSS },
    vector_mte2: { title: 'Vector MTE2', colour: '#b8a4ea', symbol: 'circle' },
    vector: { title: 'Vector', colour: YELLOW, symbol: 'rect' },
    mte3: { title: 'MTE3', colour: '#c9a98a', symbol: WEDGE },
    dma: { title: 'DMA', colour: '#5f9c94', symbol: CROSS },
    scalar: { title: 'Scalar', colour: '#8a9a3c', symbol: 'diamond' },
    vector_scalar: { title: 'Vector Scalar', colour: '#b5c46e', symbol: 'triangle' },
    launch: { title: 'launch', colour: GREY, symbol: PLUS },
    latency: { title: 'latency', colour: '#d98b5f', symbol: 'diamond' },
    overlap: { title: 'too little overlap', colour: '#9c6b98', symbol: 'rect' },
    // Of a served model.
    queue: { title: 'queueing', colour: PINK, symbol: 'triangle' },
    others_prefill: { title: "others' prefill", colour: TEAL, symbol: 'diamond' },
    l2_contents: { title: 'L2 contents', colour: BROWN, symbol: WEDGE },
    host: { title: 'host', colour: GREY, symbol: PLUS },
    own: { title: 'own work', colour: ORANGE, symbol: 'circle' },
    rejected: { title: 'all rejected', colour: YELLOW, symbol: CROSS },
  }),
);
const bound = name => BOUNDS.get(name);
const boundsAmong = items => [...BOUNDS.keys()].filter(name => items.some(item => item.bound === name));
const boundLabel = name => keyed(bound(name).colour, bound(name).title);

/** A colour of the style sheet, such as 'ink', in the present scheme. */
const themed = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** From little to much. Lightness alone carries the order. */
const ramp = () => themed('ramp').split(' ');

/** Black or white, whichever can be read on a colour. */
const inkOn = colour => (echarts.color.lum(colour, 0) > 0.55 ? '#11151a' : '#ffffff');
