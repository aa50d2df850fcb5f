"""What each seat and the table have to say and offer. There are no pixels and no JSON here.

`seat_status` and `table_status` read the view, decide once what is going on, and give it as a
status. The displays, the pages and the terminal each lay a status out in their own way, and
decide nothing about the game. A status is composed only when a surface asks for it.

To add a line that every surface shows, see notices.py.
"""
