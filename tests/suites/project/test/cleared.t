  $ env -i ./command.exe
