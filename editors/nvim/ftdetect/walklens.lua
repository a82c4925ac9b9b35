-- For plugin managers that wait for one of our file types before they load the rest.
require('walklens.filetypes')
