/* Generated from the Python by `make generate`. Do not edit. */

export const ZONES = [{"height": 0, "top": "#3a2a55", "bottom": "#a8562f"}, {"height": 3, "top": "#27406b", "bottom": "#4f7f3a"}, {"height": 10, "top": "#1c3a55", "bottom": "#1f6244"}, {"height": 20, "top": "#1b3566", "bottom": "#1c7188"}, {"height": 35, "top": "#2c2a5e", "bottom": "#7a5660"}, {"height": 60, "top": "#232a72", "bottom": "#8a55a0"}, {"height": 100, "top": "#16245e", "bottom": "#4f74a8"}, {"height": 160, "top": "#0e1a52", "bottom": "#1f56b0"}, {"height": 250, "top": "#07081f", "bottom": "#2a1f68"}, {"height": 400, "top": "#030309", "bottom": "#3b3f58"}];

export const BOSS_PICTURES = [["T...........T", "TT..TTTTT..TT", ".TTTTTTTTTTT.", ".TTWWTTTWWTT.", ".TTWBTTTBWTT.", "TTTTTTTTTTTTT", "T.TBWBWBWBT.T", "T.TTTTTTTTT.T", "..TTT...TTT..", ".LLLL...LLLL."], ["......S......", "....SSSSS....", "..SSSSSSSSS..", ".SSWWWSWWWSS.", ".SSWBWSWBWSS.", "SSSSSSSSSSSSS", "SSSBBBBBBBSSS", "SSSSBOOOBSSSS", "SSSSSSOSSSSSS", ".SS.SS.SS.SS."], ["O...........O", "OO.........OO", ".OOZZZZZZZOO.", "..ZZZZZZZZZ..", ".ZZWWZZZWWZZ.", ".ZZBWZZZWBZZ.", "..ZZZZZZZZZ..", "..ZLLLLLLLZ..", "..ZLBLLLBLZ..", "...LLLLLLL..."], ["..O.O.O.O.O..", "..OOOOZOOOO..", ".JJJJJJJJJJJ.", ".JWWWJJJWWWJ.", "IJWBWJJJWBWJI", "IJJJJJJJJJJJI", "IJJWBWBWBWJJI", ".JJBWBWBWBJJ.", ".JJJJJJJJJJJ.", "..II.....II.."]];

export const EYE = "W";

export const PUPIL = "B";

export const FULL_BAR = 1000;

export const PODIUM = 3;
