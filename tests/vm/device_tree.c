/* Links /proc/device-tree to a folder, as a Pi's kernel does. gpiozero reads the board's revision
 * there. A bind mount would not do: the unit gets a /proc of its own. */
#include <linux/module.h>
#include <linux/proc_fs.h>

static int __init add_link(void)
{
	return proc_symlink("device-tree", NULL, "/run/device-tree") ? 0 : -ENOMEM;
}

module_init(add_link);
MODULE_LICENSE("Dual MIT/GPL");
