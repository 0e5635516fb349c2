export const COFFEES = [
  {
    id: 'yirgacheffe',
    name: 'Yirgacheffe',
    origin: 'Ethiopia',
    notes: 'Jasmine, lemon, honey',
    cents: 1800,
    hue: 38,
  },
  { id: 'huila', name: 'Huila', origin: 'Colombia', notes: 'Red apple, caramel', cents: 1600, hue: 8 },
  { id: 'nyeri', name: 'Nyeri', origin: 'Kenya', notes: 'Blackcurrant, grapefruit', cents: 2100, hue: 320 },
  { id: 'gayo', name: 'Gayo', origin: 'Sumatra', notes: 'Cedar, dark chocolate', cents: 1500, hue: 160 },
];
