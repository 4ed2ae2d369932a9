-- The scanner knows no form feed, and takes any "--[=" for the start of a long comment.
--[========= a banner
print("after a banner")
print("after a page break")
