"""What the readers, the index, the evening and the patch say."""

MESSAGES: dict[str, str] = {
    "permission denied": "没有权限",
    "operation not permitted": "不允许此操作",
    "no such file or directory": "没有这个文件或文件夹",
    "not a directory": "不是文件夹",
    "is a directory": "是文件夹",
    "file exists": "文件已存在",
    "file name too long": "文件名过长",
    "no space left on device": "磁盘已满",
    "disk quota exceeded": "超出磁盘配额",
    "read-only file system": "文件系统只读",
    "input/output error": "读写出错",
    "too many levels of symbolic links": "符号链接层数过多",
}
