read tag; read size; read production; read frame
echo still
while read frame; do echo; done
