// A seat pod: a display above two arcade buttons. Lengths are in millimetres.
// The player sits at -y. Measure your own parts: modules of one size differ between makers.

/* [What to make] */
part = "picture"; // [shell, base, picture]
// Off for the dealer's pod
buttons = true;
lamp = true;

/* [Box] */
width = 110;
depth = 100;
// Room for a button's body and its terminals
height = 48;
wall = 2.4;
corner = 8;
// Added to every hole that a part goes through
clearance = 0.3;

/* [Display: a 0.96 inch module] */
board = [27.5, 28];
window = [24, 13];
// How far the middle of the picture lies above the middle of the board
window_rise = 2;

/* [Buttons, lamp and cable] */
button_hole = 30;
button_rim = 34;
button_spacing = 54;
lamp_hole = 5;
cable = 6.5;
screw = 3;

/* [Hidden] */
$fn = 40;
post = screw + 5;
fence = 1.6;
lettering = 5;
overlap = 0.01;
board_y = buttons ? depth / 2 - wall - board.y / 2 - 6 : 0;
window_y = board_y + window_rise;
button_y = -depth / 2 + wall + button_rim / 2 + 12;
lamp_at = [board.x / 2 + 12, window_y];

assert(part == "shell" || part == "base" || part == "picture", "part is shell, base or picture");
assert(window.x < board.x && window.y + 2 * abs(window_rise) < board.y,
       "the window is larger than the display's board");
assert(board.x + 2 * (fence + post + wall) < width && board.y + 2 * (fence + wall) < depth,
       "the display does not fit: raise width or depth");
assert(!lamp || lamp_at.x + lamp_hole / 2 < width / 2 - wall - post,
       "the lamp does not fit: raise width");
assert(!buttons || button_spacing > button_rim, "the buttons touch: raise button_spacing");
assert(!buttons || button_spacing + button_rim < width - 2 * wall,
       "the buttons do not fit: raise width");
assert(!buttons || button_y + button_rim / 2 < board_y - board.y / 2 - fence,
       "the buttons touch the display: raise depth");

module outline() offset(corner) square([width - 2 * corner, depth - 2 * corner], center = true);

module at_posts() {
    inset = max(wall + post / 2 - 1, corner / 2 + 2);
    for (x = [-1, 1], y = [-1, 1])
        translate([x * (width / 2 - inset), y * (depth / 2 - inset)]) children();
}

module at_button(side) translate([side * button_spacing / 2, button_y]) children();

module face() difference() {
    outline();
    translate([0, window_y]) square(window, center = true);
    if (buttons) for (side = [-1, 1]) at_button(side) circle(d = button_hole + clearance);
    if (lamp) translate(lamp_at) circle(d = lamp_hole + clearance);
}

module labels() if (buttons) for (label = [[-1, "HIT"], [1, "STAND"]])
    at_button(label[0]) translate([0, -button_rim / 2 - lettering - 3])
        text(label[1], size = lettering, halign = "center", font = "DejaVu Sans:style=Bold", $fn = 8);

module walls() difference() {
    union() {
        difference() { outline(); offset(-wall) outline(); }
        at_posts() circle(d = post);
    }
    at_posts() circle(d = screw * 0.85, $fn = 12); // the screw cuts its own thread
}

// Stands on z = 0, face up.
module shell() {
    engraving = 0.6;
    under = height - wall;
    linear_extrude(cable + overlap) difference() {
        walls();
        translate([0, depth / 2]) square([cable, 4 * wall], center = true);
    }
    translate([0, 0, cable]) linear_extrude(under - cable + overlap) walls();
    translate([0, 0, under]) linear_extrude(wall - engraving + overlap) face();
    translate([0, 0, height - engraving]) linear_extrude(engraving) difference() { face(); labels(); }
    // A fence that holds the display's board behind the window.
    translate([0, board_y, under - 4]) linear_extrude(4 + overlap) difference() {
        offset(delta = clearance + fence) square(board, center = true);
        offset(delta = clearance) square(board, center = true);
    }
}

module base() linear_extrude(wall) difference() {
    outline();
    at_posts() circle(d = screw + clearance);
    // For a cable tie, so that a pull on the cable does not reach the solder.
    for (side = [-1, 1])
        translate([side * (cable / 2 + 1), depth / 2 - 12]) square([2, 4], center = true);
}

module face_down() translate([0, 0, height]) rotate([0, 180, 0]) shell();

module fitted() {
    color("SeaGreen") render() shell();
    color("White") translate([0, 0, height - 0.5]) linear_extrude(0.4) labels();
    color("Black") translate([0, window_y, height - wall]) cube([window.x, window.y, 1], center = true);
    if (lamp) color("Orange") translate([lamp_at.x, lamp_at.y, height]) sphere(d = lamp_hole + 1);
    if (buttons) for (side = [-1, 1]) color(side < 0 ? "Gold" : "Crimson")
        translate([0, 0, height]) at_button(side) {
            cylinder(d = button_rim, h = 3);
            cylinder(d = button_hole - 5, h = 7);
        }
}

if (part == "shell") face_down();
if (part == "base") base();
if (part == "picture") {
    translate([-width - 15, 0]) fitted();
    color("Silver") render() face_down();
    translate([width + 15, 0]) color("Silver") render() base();
}
