from gameai.course.cli import main

main()
